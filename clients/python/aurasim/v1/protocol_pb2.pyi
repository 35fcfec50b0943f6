from aurasim.v1 import command_pb2 as _command_pb2
from aurasim.v1 import event_pb2 as _event_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

ACCESS_ADMIN: Access
ACCESS_OBSERVER: Access
ACCESS_PLAYER: Access
ACCESS_UNSPECIFIED: Access
DESCRIPTOR: _descriptor.FileDescriptor
ERROR_CODE_FORBIDDEN: ErrorCode
ERROR_CODE_INVALID: ErrorCode
ERROR_CODE_LIMIT: ErrorCode
ERROR_CODE_MALFORMED: ErrorCode
ERROR_CODE_NOT_FOUND: ErrorCode
ERROR_CODE_PROTOCOL: ErrorCode
ERROR_CODE_REJECTED: ErrorCode
ERROR_CODE_STORAGE: ErrorCode
ERROR_CODE_TIMEOUT: ErrorCode
ERROR_CODE_UNAUTHENTICATED: ErrorCode
ERROR_CODE_UNAVAILABLE: ErrorCode
ERROR_CODE_UNSPECIFIED: ErrorCode

class Batch(_message.Message):
    __slots__ = ["commands", "moves", "observe", "places", "step"]
    COMMANDS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    OBSERVE_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    commands: _containers.RepeatedCompositeFieldContainer[_command_pb2.Command]
    moves: UnitsAt
    observe: _command_pb2.Observe
    places: UnitsAt
    step: int
    def __init__(self, commands: _Optional[_Iterable[_Union[_command_pb2.Command, _Mapping]]] = ..., step: _Optional[int] = ..., observe: _Optional[_Union[_command_pb2.Observe, _Mapping]] = ..., places: _Optional[_Union[UnitsAt, _Mapping]] = ..., moves: _Optional[_Union[UnitsAt, _Mapping]] = ...) -> None: ...

class BatchResult(_message.Message):
    __slots__ = ["dealt", "observation", "rejected", "spawned", "summoned", "tick"]
    class Rejected(_message.Message):
        __slots__ = ["code", "index", "reason"]
        CODE_FIELD_NUMBER: _ClassVar[int]
        INDEX_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        code: ErrorCode
        index: int
        reason: str
        def __init__(self, index: _Optional[int] = ..., reason: _Optional[str] = ..., code: _Optional[_Union[ErrorCode, str]] = ...) -> None: ...
    DEALT_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    SPAWNED_FIELD_NUMBER: _ClassVar[int]
    SUMMONED_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    dealt: _containers.RepeatedScalarFieldContainer[float]
    observation: _event_pb2.Observation
    rejected: _containers.RepeatedCompositeFieldContainer[BatchResult.Rejected]
    spawned: _containers.RepeatedScalarFieldContainer[int]
    summoned: _containers.RepeatedScalarFieldContainer[int]
    tick: int
    def __init__(self, tick: _Optional[int] = ..., rejected: _Optional[_Iterable[_Union[BatchResult.Rejected, _Mapping]]] = ..., spawned: _Optional[_Iterable[int]] = ..., observation: _Optional[_Union[_event_pb2.Observation, _Mapping]] = ..., summoned: _Optional[_Iterable[int]] = ..., dealt: _Optional[_Iterable[float]] = ...) -> None: ...

class Control(_message.Message):
    __slots__ = ["match", "paused", "seek", "speed"]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    SEEK_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    match: str
    paused: bool
    seek: int
    speed: float
    def __init__(self, match: _Optional[str] = ..., paused: bool = ..., speed: _Optional[float] = ..., seek: _Optional[int] = ...) -> None: ...

class CreateMatch(_message.Message):
    __slots__ = ["empty", "fork", "match", "paused", "record", "replay", "save", "speed", "step", "temporary"]
    EMPTY_FIELD_NUMBER: _ClassVar[int]
    FORK_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    TEMPORARY_FIELD_NUMBER: _ClassVar[int]
    empty: bool
    fork: str
    match: str
    paused: bool
    record: str
    replay: str
    save: str
    speed: float
    step: bool
    temporary: bool
    def __init__(self, match: _Optional[str] = ..., step: bool = ..., speed: _Optional[float] = ..., empty: bool = ..., save: _Optional[str] = ..., replay: _Optional[str] = ..., fork: _Optional[str] = ..., record: _Optional[str] = ..., paused: bool = ..., temporary: bool = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ["code", "message"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    code: ErrorCode
    message: str
    def __init__(self, code: _Optional[_Union[ErrorCode, str]] = ..., message: _Optional[str] = ...) -> None: ...

class Frame(_message.Message):
    __slots__ = ["events", "packed", "tick", "tracks"]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_event_pb2.Event]
    packed: PackedEvents
    tick: int
    tracks: Tracks
    def __init__(self, tick: _Optional[int] = ..., events: _Optional[_Iterable[_Union[_event_pb2.Event, _Mapping]]] = ..., packed: _Optional[_Union[PackedEvents, _Mapping]] = ..., tracks: _Optional[_Union[Tracks, _Mapping]] = ...) -> None: ...

class Goodbye(_message.Message):
    __slots__ = ["reason"]
    REASON_FIELD_NUMBER: _ClassVar[int]
    reason: str
    def __init__(self, reason: _Optional[str] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ["match", "protocol", "token"]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    PROTOCOL_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    match: str
    protocol: int
    token: str
    def __init__(self, protocol: _Optional[int] = ..., token: _Optional[str] = ..., match: _Optional[str] = ...) -> None: ...

class MatchList(_message.Message):
    __slots__ = ["matches", "replays", "saves"]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    REPLAYS_FIELD_NUMBER: _ClassVar[int]
    SAVES_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[MatchStatus]
    replays: _containers.RepeatedScalarFieldContainer[str]
    saves: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, matches: _Optional[_Iterable[_Union[MatchStatus, _Mapping]]] = ..., saves: _Optional[_Iterable[str]] = ..., replays: _Optional[_Iterable[str]] = ...) -> None: ...

class MatchRef(_message.Message):
    __slots__ = ["match"]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    match: str
    def __init__(self, match: _Optional[str] = ...) -> None: ...

class MatchSave(_message.Message):
    __slots__ = ["checkpoint", "keep_scenario", "match", "save"]
    CHECKPOINT_FIELD_NUMBER: _ClassVar[int]
    KEEP_SCENARIO_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    checkpoint: bool
    keep_scenario: bool
    match: str
    save: str
    def __init__(self, match: _Optional[str] = ..., save: _Optional[str] = ..., keep_scenario: bool = ..., checkpoint: bool = ...) -> None: ...

class MatchStatus(_message.Message):
    __slots__ = ["clients", "end_tick", "failure", "first_tick", "match", "notice", "paused", "recording", "recording_failure", "replay", "speed", "step", "temporary", "tick", "units"]
    CLIENTS_FIELD_NUMBER: _ClassVar[int]
    END_TICK_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    FIRST_TICK_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    RECORDING_FAILURE_FIELD_NUMBER: _ClassVar[int]
    RECORDING_FIELD_NUMBER: _ClassVar[int]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    TEMPORARY_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    clients: int
    end_tick: int
    failure: str
    first_tick: int
    match: str
    notice: str
    paused: bool
    recording: str
    recording_failure: str
    replay: bool
    speed: float
    step: bool
    temporary: bool
    tick: int
    units: int
    def __init__(self, match: _Optional[str] = ..., tick: _Optional[int] = ..., paused: bool = ..., step: bool = ..., speed: _Optional[float] = ..., replay: bool = ..., first_tick: _Optional[int] = ..., end_tick: _Optional[int] = ..., units: _Optional[int] = ..., clients: _Optional[int] = ..., failure: _Optional[str] = ..., notice: _Optional[str] = ..., recording: _Optional[str] = ..., recording_failure: _Optional[str] = ..., temporary: bool = ...) -> None: ...

class Ok(_message.Message):
    __slots__ = ["dealt", "summoned", "tick", "unit"]
    DEALT_FIELD_NUMBER: _ClassVar[int]
    SUMMONED_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    dealt: float
    summoned: int
    tick: int
    unit: int
    def __init__(self, tick: _Optional[int] = ..., unit: _Optional[int] = ..., dealt: _Optional[float] = ..., summoned: _Optional[int] = ...) -> None: ...

class PackedEvents(_message.Message):
    __slots__ = ["amount", "destroyed_effect_step", "place", "shape", "shapes", "source", "spawned_effect_step", "unit_step"]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    DESTROYED_EFFECT_STEP_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    SHAPES_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SPAWNED_EFFECT_STEP_FIELD_NUMBER: _ClassVar[int]
    UNIT_STEP_FIELD_NUMBER: _ClassVar[int]
    amount: _containers.RepeatedScalarFieldContainer[float]
    destroyed_effect_step: _containers.RepeatedScalarFieldContainer[int]
    place: _containers.RepeatedScalarFieldContainer[int]
    shape: _containers.RepeatedScalarFieldContainer[int]
    shapes: _containers.RepeatedCompositeFieldContainer[_event_pb2.Event]
    source: _containers.RepeatedScalarFieldContainer[int]
    spawned_effect_step: _containers.RepeatedScalarFieldContainer[int]
    unit_step: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, shapes: _Optional[_Iterable[_Union[_event_pb2.Event, _Mapping]]] = ..., shape: _Optional[_Iterable[int]] = ..., unit_step: _Optional[_Iterable[int]] = ..., spawned_effect_step: _Optional[_Iterable[int]] = ..., destroyed_effect_step: _Optional[_Iterable[int]] = ..., place: _Optional[_Iterable[int]] = ..., source: _Optional[_Iterable[int]] = ..., amount: _Optional[_Iterable[float]] = ...) -> None: ...

class PackedTracks(_message.Message):
    __slots__ = ["changed", "numbers", "unit_step"]
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    NUMBERS_FIELD_NUMBER: _ClassVar[int]
    UNIT_STEP_FIELD_NUMBER: _ClassVar[int]
    changed: _containers.RepeatedScalarFieldContainer[int]
    numbers: _containers.RepeatedScalarFieldContainer[int]
    unit_step: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, unit_step: _Optional[_Iterable[int]] = ..., changed: _Optional[_Iterable[int]] = ..., numbers: _Optional[_Iterable[int]] = ...) -> None: ...

class RecordMatch(_message.Message):
    __slots__ = ["match", "record"]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    match: str
    record: str
    def __init__(self, match: _Optional[str] = ..., record: _Optional[str] = ...) -> None: ...

class Refilter(_message.Message):
    __slots__ = ["owners", "region", "units"]
    OWNERS_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    owners: _containers.RepeatedScalarFieldContainer[int]
    region: _command_pb2.Region
    units: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, region: _Optional[_Union[_command_pb2.Region, _Mapping]] = ..., owners: _Optional[_Iterable[int]] = ..., units: _Optional[_Iterable[int]] = ...) -> None: ...

class Request(_message.Message):
    __slots__ = ["batch", "close_match", "command", "control", "create_match", "delete_save", "export_save", "hello", "id", "import_save", "list_matches", "ping", "query", "record_match", "refilter", "restore_match", "save_match", "step", "subscribe", "transcript", "unsubscribe"]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    CLOSE_MATCH_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    CONTROL_FIELD_NUMBER: _ClassVar[int]
    CREATE_MATCH_FIELD_NUMBER: _ClassVar[int]
    DELETE_SAVE_FIELD_NUMBER: _ClassVar[int]
    EXPORT_SAVE_FIELD_NUMBER: _ClassVar[int]
    HELLO_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IMPORT_SAVE_FIELD_NUMBER: _ClassVar[int]
    LIST_MATCHES_FIELD_NUMBER: _ClassVar[int]
    PING_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    RECORD_MATCH_FIELD_NUMBER: _ClassVar[int]
    REFILTER_FIELD_NUMBER: _ClassVar[int]
    RESTORE_MATCH_FIELD_NUMBER: _ClassVar[int]
    SAVE_MATCH_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    SUBSCRIBE_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
    UNSUBSCRIBE_FIELD_NUMBER: _ClassVar[int]
    batch: Batch
    close_match: MatchRef
    command: _command_pb2.Command
    control: Control
    create_match: CreateMatch
    delete_save: SaveRef
    export_save: SavePiece
    hello: Hello
    id: int
    import_save: SavePiece
    list_matches: _command_pb2.Empty
    ping: _command_pb2.Empty
    query: _command_pb2.Query
    record_match: RecordMatch
    refilter: Refilter
    restore_match: MatchSave
    save_match: MatchSave
    step: Step
    subscribe: Subscribe
    transcript: _command_pb2.Empty
    unsubscribe: _command_pb2.Empty
    def __init__(self, id: _Optional[int] = ..., hello: _Optional[_Union[Hello, _Mapping]] = ..., subscribe: _Optional[_Union[Subscribe, _Mapping]] = ..., command: _Optional[_Union[_command_pb2.Command, _Mapping]] = ..., query: _Optional[_Union[_command_pb2.Query, _Mapping]] = ..., step: _Optional[_Union[Step, _Mapping]] = ..., unsubscribe: _Optional[_Union[_command_pb2.Empty, _Mapping]] = ..., ping: _Optional[_Union[_command_pb2.Empty, _Mapping]] = ..., control: _Optional[_Union[Control, _Mapping]] = ..., list_matches: _Optional[_Union[_command_pb2.Empty, _Mapping]] = ..., create_match: _Optional[_Union[CreateMatch, _Mapping]] = ..., save_match: _Optional[_Union[MatchSave, _Mapping]] = ..., restore_match: _Optional[_Union[MatchSave, _Mapping]] = ..., close_match: _Optional[_Union[MatchRef, _Mapping]] = ..., transcript: _Optional[_Union[_command_pb2.Empty, _Mapping]] = ..., batch: _Optional[_Union[Batch, _Mapping]] = ..., refilter: _Optional[_Union[Refilter, _Mapping]] = ..., record_match: _Optional[_Union[RecordMatch, _Mapping]] = ..., delete_save: _Optional[_Union[SaveRef, _Mapping]] = ..., export_save: _Optional[_Union[SavePiece, _Mapping]] = ..., import_save: _Optional[_Union[SavePiece, _Mapping]] = ...) -> None: ...

class Response(_message.Message):
    __slots__ = ["batch_result", "blight_map", "catalog", "clock", "error", "expect_failed", "explanation", "frame", "goodbye", "id", "match_list", "observation", "ok", "player_list", "reach", "save_piece", "snapshot", "state_hash", "status", "transcript", "unit_list", "unit_state", "view_change", "welcome"]
    BATCH_RESULT_FIELD_NUMBER: _ClassVar[int]
    BLIGHT_MAP_FIELD_NUMBER: _ClassVar[int]
    CATALOG_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    EXPECT_FAILED_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    GOODBYE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    MATCH_LIST_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    OK_FIELD_NUMBER: _ClassVar[int]
    PLAYER_LIST_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    SAVE_PIECE_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_FIELD_NUMBER: _ClassVar[int]
    STATE_HASH_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
    UNIT_LIST_FIELD_NUMBER: _ClassVar[int]
    UNIT_STATE_FIELD_NUMBER: _ClassVar[int]
    VIEW_CHANGE_FIELD_NUMBER: _ClassVar[int]
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    batch_result: BatchResult
    blight_map: _event_pb2.BlightMap
    catalog: _event_pb2.Catalog
    clock: _event_pb2.Clock
    error: Error
    expect_failed: _event_pb2.ExpectFailed
    explanation: _event_pb2.Explanation
    frame: Frame
    goodbye: Goodbye
    id: int
    match_list: MatchList
    observation: _event_pb2.Observation
    ok: Ok
    player_list: _event_pb2.PlayerList
    reach: _event_pb2.Reach
    save_piece: SavePiece
    snapshot: Snapshot
    state_hash: _event_pb2.StateHash
    status: MatchStatus
    transcript: Transcript
    unit_list: _event_pb2.UnitList
    unit_state: _event_pb2.UnitState
    view_change: Frame
    welcome: Welcome
    def __init__(self, id: _Optional[int] = ..., welcome: _Optional[_Union[Welcome, _Mapping]] = ..., snapshot: _Optional[_Union[Snapshot, _Mapping]] = ..., frame: _Optional[_Union[Frame, _Mapping]] = ..., ok: _Optional[_Union[Ok, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ..., status: _Optional[_Union[MatchStatus, _Mapping]] = ..., match_list: _Optional[_Union[MatchList, _Mapping]] = ..., transcript: _Optional[_Union[Transcript, _Mapping]] = ..., goodbye: _Optional[_Union[Goodbye, _Mapping]] = ..., batch_result: _Optional[_Union[BatchResult, _Mapping]] = ..., view_change: _Optional[_Union[Frame, _Mapping]] = ..., save_piece: _Optional[_Union[SavePiece, _Mapping]] = ..., unit_state: _Optional[_Union[_event_pb2.UnitState, _Mapping]] = ..., explanation: _Optional[_Union[_event_pb2.Explanation, _Mapping]] = ..., unit_list: _Optional[_Union[_event_pb2.UnitList, _Mapping]] = ..., reach: _Optional[_Union[_event_pb2.Reach, _Mapping]] = ..., clock: _Optional[_Union[_event_pb2.Clock, _Mapping]] = ..., catalog: _Optional[_Union[_event_pb2.Catalog, _Mapping]] = ..., blight_map: _Optional[_Union[_event_pb2.BlightMap, _Mapping]] = ..., observation: _Optional[_Union[_event_pb2.Observation, _Mapping]] = ..., expect_failed: _Optional[_Union[_event_pb2.ExpectFailed, _Mapping]] = ..., player_list: _Optional[_Union[_event_pb2.PlayerList, _Mapping]] = ..., state_hash: _Optional[_Union[_event_pb2.StateHash, _Mapping]] = ...) -> None: ...

class SavePiece(_message.Message):
    __slots__ = ["bytes", "offset", "save", "size"]
    BYTES_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    bytes: bytes
    offset: int
    save: str
    size: int
    def __init__(self, save: _Optional[str] = ..., offset: _Optional[int] = ..., bytes: _Optional[bytes] = ..., size: _Optional[int] = ...) -> None: ...

class SaveRef(_message.Message):
    __slots__ = ["save"]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    save: str
    def __init__(self, save: _Optional[str] = ...) -> None: ...

class Snapshot(_message.Message):
    __slots__ = ["buffs", "cause", "effects", "epoch", "more", "tick", "tracks", "units"]
    class Cause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    BUFFS_FIELD_NUMBER: _ClassVar[int]
    CAUSE_CANNOT_RESUME: Snapshot.Cause
    CAUSE_FELL_BEHIND: Snapshot.Cause
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_SUBSCRIBED: Snapshot.Cause
    CAUSE_WORLD_REPLACED: Snapshot.Cause
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    EPOCH_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    buffs: _containers.RepeatedCompositeFieldContainer[_event_pb2.BuffAdd]
    cause: Snapshot.Cause
    effects: _containers.RepeatedCompositeFieldContainer[_event_pb2.EffectSpawn]
    epoch: int
    more: bool
    tick: int
    tracks: Tracks
    units: _containers.RepeatedCompositeFieldContainer[_event_pb2.UnitSpawn]
    def __init__(self, tick: _Optional[int] = ..., units: _Optional[_Iterable[_Union[_event_pb2.UnitSpawn, _Mapping]]] = ..., buffs: _Optional[_Iterable[_Union[_event_pb2.BuffAdd, _Mapping]]] = ..., effects: _Optional[_Iterable[_Union[_event_pb2.EffectSpawn, _Mapping]]] = ..., more: bool = ..., cause: _Optional[_Union[Snapshot.Cause, str]] = ..., epoch: _Optional[int] = ..., tracks: _Optional[_Union[Tracks, _Mapping]] = ...) -> None: ...

class Step(_message.Message):
    __slots__ = ["ticks"]
    TICKS_FIELD_NUMBER: _ClassVar[int]
    ticks: int
    def __init__(self, ticks: _Optional[int] = ...) -> None: ...

class Subscribe(_message.Message):
    __slots__ = ["combat", "epoch", "from_tick", "owners", "packed", "packed_tracks", "region", "status", "track_every", "track_goals", "units"]
    COMBAT_FIELD_NUMBER: _ClassVar[int]
    EPOCH_FIELD_NUMBER: _ClassVar[int]
    FROM_TICK_FIELD_NUMBER: _ClassVar[int]
    OWNERS_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    PACKED_TRACKS_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TRACK_EVERY_FIELD_NUMBER: _ClassVar[int]
    TRACK_GOALS_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    combat: bool
    epoch: int
    from_tick: int
    owners: _containers.RepeatedScalarFieldContainer[int]
    packed: bool
    packed_tracks: bool
    region: _command_pb2.Region
    status: bool
    track_every: int
    track_goals: bool
    units: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, region: _Optional[_Union[_command_pb2.Region, _Mapping]] = ..., owners: _Optional[_Iterable[int]] = ..., units: _Optional[_Iterable[int]] = ..., from_tick: _Optional[int] = ..., epoch: _Optional[int] = ..., packed: bool = ..., track_every: _Optional[int] = ..., status: bool = ..., packed_tracks: bool = ..., track_goals: bool = ..., combat: bool = ...) -> None: ...

class Tracks(_message.Message):
    __slots__ = ["clock", "flags", "goal_x", "goal_y", "life", "mana", "max_life", "max_mana", "packed", "providers", "speed", "unit", "x", "y"]
    class Provider(_message.Message):
        __slots__ = ["auras", "unit"]
        AURAS_FIELD_NUMBER: _ClassVar[int]
        UNIT_FIELD_NUMBER: _ClassVar[int]
        auras: _containers.RepeatedCompositeFieldContainer[_event_pb2.AbilityRank]
        unit: int
        def __init__(self, unit: _Optional[int] = ..., auras: _Optional[_Iterable[_Union[_event_pb2.AbilityRank, _Mapping]]] = ...) -> None: ...
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    GOAL_X_FIELD_NUMBER: _ClassVar[int]
    GOAL_Y_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    MANA_FIELD_NUMBER: _ClassVar[int]
    MAX_LIFE_FIELD_NUMBER: _ClassVar[int]
    MAX_MANA_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    PROVIDERS_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    clock: _event_pb2.Clock
    flags: _containers.RepeatedScalarFieldContainer[int]
    goal_x: _containers.RepeatedScalarFieldContainer[float]
    goal_y: _containers.RepeatedScalarFieldContainer[float]
    life: _containers.RepeatedScalarFieldContainer[float]
    mana: _containers.RepeatedScalarFieldContainer[float]
    max_life: _containers.RepeatedScalarFieldContainer[float]
    max_mana: _containers.RepeatedScalarFieldContainer[float]
    packed: PackedTracks
    providers: _containers.RepeatedCompositeFieldContainer[Tracks.Provider]
    speed: _containers.RepeatedScalarFieldContainer[float]
    unit: _containers.RepeatedScalarFieldContainer[int]
    x: _containers.RepeatedScalarFieldContainer[float]
    y: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, unit: _Optional[_Iterable[int]] = ..., x: _Optional[_Iterable[float]] = ..., y: _Optional[_Iterable[float]] = ..., life: _Optional[_Iterable[float]] = ..., max_life: _Optional[_Iterable[float]] = ..., mana: _Optional[_Iterable[float]] = ..., max_mana: _Optional[_Iterable[float]] = ..., flags: _Optional[_Iterable[int]] = ..., providers: _Optional[_Iterable[_Union[Tracks.Provider, _Mapping]]] = ..., clock: _Optional[_Union[_event_pb2.Clock, _Mapping]] = ..., goal_x: _Optional[_Iterable[float]] = ..., goal_y: _Optional[_Iterable[float]] = ..., speed: _Optional[_Iterable[float]] = ..., packed: _Optional[_Union[PackedTracks, _Mapping]] = ...) -> None: ...

class Transcript(_message.Message):
    __slots__ = ["complete", "lines", "reason", "save"]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    complete: bool
    lines: _containers.RepeatedCompositeFieldContainer[_command_pb2.Line]
    reason: str
    save: bytes
    def __init__(self, lines: _Optional[_Iterable[_Union[_command_pb2.Line, _Mapping]]] = ..., complete: bool = ..., reason: _Optional[str] = ..., save: _Optional[bytes] = ...) -> None: ...

class UnitsAt(_message.Message):
    __slots__ = ["unit", "x", "y"]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    unit: _containers.RepeatedScalarFieldContainer[int]
    x: _containers.RepeatedScalarFieldContainer[float]
    y: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, unit: _Optional[_Iterable[int]] = ..., x: _Optional[_Iterable[float]] = ..., y: _Optional[_Iterable[float]] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ["access", "epoch", "frametime_ms", "hides_unseen", "match", "player", "protocol", "rules", "tick"]
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    EPOCH_FIELD_NUMBER: _ClassVar[int]
    FRAMETIME_MS_FIELD_NUMBER: _ClassVar[int]
    HIDES_UNSEEN_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    PROTOCOL_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    access: Access
    epoch: int
    frametime_ms: int
    hides_unseen: bool
    match: str
    player: int
    protocol: int
    rules: str
    tick: int
    def __init__(self, protocol: _Optional[int] = ..., tick: _Optional[int] = ..., frametime_ms: _Optional[int] = ..., match: _Optional[str] = ..., access: _Optional[_Union[Access, str]] = ..., player: _Optional[int] = ..., epoch: _Optional[int] = ..., hides_unseen: bool = ..., rules: _Optional[str] = ...) -> None: ...

class Access(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class ErrorCode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
