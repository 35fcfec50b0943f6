from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
ROLE_RECIPIENT: Role
ROLE_SOURCE: Role
ROLE_UNSPECIFIED: Role
VERDICT_APPLIES: Verdict
VERDICT_APPLIES_AT_REFRESH: Verdict
VERDICT_BEATEN: Verdict
VERDICT_OUT_OF_RANGE: Verdict
VERDICT_PROVIDER_INACTIVE: Verdict
VERDICT_RECIPIENT_INACTIVE: Verdict
VERDICT_REFUSED_BY_FAMILY: Verdict
VERDICT_REFUSED_BY_MASK: Verdict
VERDICT_REQUIREMENT_UNMET: Verdict
VERDICT_UNSPECIFIED: Verdict

class AbilityRank(_message.Message):
    __slots__ = ["ability", "rank"]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    ability: str
    rank: int
    def __init__(self, ability: _Optional[str] = ..., rank: _Optional[int] = ...) -> None: ...

class BlightMap(_message.Message):
    __slots__ = ["spans"]
    class Span(_message.Message):
        __slots__ = ["first", "last", "row"]
        FIRST_FIELD_NUMBER: _ClassVar[int]
        LAST_FIELD_NUMBER: _ClassVar[int]
        ROW_FIELD_NUMBER: _ClassVar[int]
        first: int
        last: int
        row: int
        def __init__(self, row: _Optional[int] = ..., first: _Optional[int] = ..., last: _Optional[int] = ...) -> None: ...
    SPANS_FIELD_NUMBER: _ClassVar[int]
    spans: _containers.RepeatedCompositeFieldContainer[BlightMap.Span]
    def __init__(self, spans: _Optional[_Iterable[_Union[BlightMap.Span, _Mapping]]] = ...) -> None: ...

class BuffAdd(_message.Message):
    __slots__ = ["buff", "family", "icon", "unit"]
    BUFF_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    ICON_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    buff: str
    family: str
    icon: str
    unit: int
    def __init__(self, unit: _Optional[int] = ..., family: _Optional[str] = ..., buff: _Optional[str] = ..., icon: _Optional[str] = ...) -> None: ...

class BuffRemove(_message.Message):
    __slots__ = ["buff", "family", "unit"]
    BUFF_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    buff: str
    family: str
    unit: int
    def __init__(self, unit: _Optional[int] = ..., family: _Optional[str] = ..., buff: _Optional[str] = ...) -> None: ...

class CastEvent(_message.Message):
    __slots__ = ["ability", "source", "unit"]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    ability: str
    source: int
    unit: int
    def __init__(self, source: _Optional[int] = ..., unit: _Optional[int] = ..., ability: _Optional[str] = ...) -> None: ...

class Catalog(_message.Message):
    __slots__ = ["abilities", "buffs", "dawn", "day_hours", "dusk", "families", "items", "players", "unit_types", "upgrades", "usable_items"]
    class Ability(_message.Message):
        __slots__ = ["active_ranks", "castable", "code", "holds", "id", "levels", "name", "ranks", "simulated", "switchable"]
        ACTIVE_RANKS_FIELD_NUMBER: _ClassVar[int]
        CASTABLE_FIELD_NUMBER: _ClassVar[int]
        CODE_FIELD_NUMBER: _ClassVar[int]
        HOLDS_FIELD_NUMBER: _ClassVar[int]
        ID_FIELD_NUMBER: _ClassVar[int]
        LEVELS_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        RANKS_FIELD_NUMBER: _ClassVar[int]
        SIMULATED_FIELD_NUMBER: _ClassVar[int]
        SWITCHABLE_FIELD_NUMBER: _ClassVar[int]
        active_ranks: _containers.RepeatedCompositeFieldContainer[Catalog.ActiveRank]
        castable: bool
        code: str
        holds: _containers.RepeatedScalarFieldContainer[str]
        id: str
        levels: int
        name: str
        ranks: _containers.RepeatedCompositeFieldContainer[Catalog.Rank]
        simulated: bool
        switchable: bool
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., code: _Optional[str] = ..., levels: _Optional[int] = ..., ranks: _Optional[_Iterable[_Union[Catalog.Rank, _Mapping]]] = ..., simulated: bool = ..., castable: bool = ..., switchable: bool = ..., active_ranks: _Optional[_Iterable[_Union[Catalog.ActiveRank, _Mapping]]] = ..., holds: _Optional[_Iterable[str]] = ...) -> None: ...
    class ActiveRank(_message.Message):
        __slots__ = ["aim", "area", "buff", "cooldown", "cost", "does", "mask", "range"]
        AIM_FIELD_NUMBER: _ClassVar[int]
        AREA_FIELD_NUMBER: _ClassVar[int]
        BUFF_FIELD_NUMBER: _ClassVar[int]
        COOLDOWN_FIELD_NUMBER: _ClassVar[int]
        COST_FIELD_NUMBER: _ClassVar[int]
        DOES_FIELD_NUMBER: _ClassVar[int]
        MASK_FIELD_NUMBER: _ClassVar[int]
        RANGE_FIELD_NUMBER: _ClassVar[int]
        aim: str
        area: float
        buff: str
        cooldown: float
        cost: float
        does: str
        mask: _containers.RepeatedScalarFieldContainer[str]
        range: float
        def __init__(self, does: _Optional[str] = ..., aim: _Optional[str] = ..., cost: _Optional[float] = ..., cooldown: _Optional[float] = ..., range: _Optional[float] = ..., area: _Optional[float] = ..., buff: _Optional[str] = ..., mask: _Optional[_Iterable[str]] = ...) -> None: ...
    class Buff(_message.Message):
        __slots__ = ["icon", "id", "name"]
        ICON_FIELD_NUMBER: _ClassVar[int]
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        icon: str
        id: str
        name: str
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., icon: _Optional[str] = ...) -> None: ...
    class Named(_message.Message):
        __slots__ = ["id", "name"]
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        id: str
        name: str
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...
    class Rank(_message.Message):
        __slots__ = ["area", "buff", "gives", "mask"]
        AREA_FIELD_NUMBER: _ClassVar[int]
        BUFF_FIELD_NUMBER: _ClassVar[int]
        GIVES_FIELD_NUMBER: _ClassVar[int]
        MASK_FIELD_NUMBER: _ClassVar[int]
        area: float
        buff: str
        gives: str
        mask: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, area: _Optional[float] = ..., buff: _Optional[str] = ..., mask: _Optional[_Iterable[str]] = ..., gives: _Optional[str] = ...) -> None: ...
    class UnitType(_message.Message):
        __slots__ = ["abilities", "defense_type", "hero", "id", "name", "skills", "structure", "weapons"]
        ABILITIES_FIELD_NUMBER: _ClassVar[int]
        DEFENSE_TYPE_FIELD_NUMBER: _ClassVar[int]
        HERO_FIELD_NUMBER: _ClassVar[int]
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        SKILLS_FIELD_NUMBER: _ClassVar[int]
        STRUCTURE_FIELD_NUMBER: _ClassVar[int]
        WEAPONS_FIELD_NUMBER: _ClassVar[int]
        abilities: _containers.RepeatedScalarFieldContainer[str]
        defense_type: str
        hero: bool
        id: str
        name: str
        skills: _containers.RepeatedScalarFieldContainer[str]
        structure: bool
        weapons: _containers.RepeatedCompositeFieldContainer[Catalog.Weapon]
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., hero: bool = ..., structure: bool = ..., skills: _Optional[_Iterable[str]] = ..., weapons: _Optional[_Iterable[_Union[Catalog.Weapon, _Mapping]]] = ..., defense_type: _Optional[str] = ..., abilities: _Optional[_Iterable[str]] = ...) -> None: ...
    class Upgrade(_message.Message):
        __slots__ = ["id", "max_level", "name"]
        ID_FIELD_NUMBER: _ClassVar[int]
        MAX_LEVEL_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        id: str
        max_level: int
        name: str
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., max_level: _Optional[int] = ...) -> None: ...
    class UsableItem(_message.Message):
        __slots__ = ["ability", "item", "perishable", "uses"]
        ABILITY_FIELD_NUMBER: _ClassVar[int]
        ITEM_FIELD_NUMBER: _ClassVar[int]
        PERISHABLE_FIELD_NUMBER: _ClassVar[int]
        USES_FIELD_NUMBER: _ClassVar[int]
        ability: str
        item: str
        perishable: bool
        uses: int
        def __init__(self, item: _Optional[str] = ..., ability: _Optional[str] = ..., uses: _Optional[int] = ..., perishable: bool = ...) -> None: ...
    class Weapon(_message.Message):
        __slots__ = ["attack_type", "cooldown", "damage_plus", "delivery", "dice", "does", "enabled", "mask", "range", "sides"]
        ATTACK_TYPE_FIELD_NUMBER: _ClassVar[int]
        COOLDOWN_FIELD_NUMBER: _ClassVar[int]
        DAMAGE_PLUS_FIELD_NUMBER: _ClassVar[int]
        DELIVERY_FIELD_NUMBER: _ClassVar[int]
        DICE_FIELD_NUMBER: _ClassVar[int]
        DOES_FIELD_NUMBER: _ClassVar[int]
        ENABLED_FIELD_NUMBER: _ClassVar[int]
        MASK_FIELD_NUMBER: _ClassVar[int]
        RANGE_FIELD_NUMBER: _ClassVar[int]
        SIDES_FIELD_NUMBER: _ClassVar[int]
        attack_type: str
        cooldown: float
        damage_plus: float
        delivery: str
        dice: float
        does: str
        enabled: bool
        mask: _containers.RepeatedScalarFieldContainer[str]
        range: float
        sides: float
        def __init__(self, enabled: bool = ..., does: _Optional[str] = ..., range: _Optional[float] = ..., cooldown: _Optional[float] = ..., dice: _Optional[float] = ..., sides: _Optional[float] = ..., damage_plus: _Optional[float] = ..., attack_type: _Optional[str] = ..., delivery: _Optional[str] = ..., mask: _Optional[_Iterable[str]] = ...) -> None: ...
    ABILITIES_FIELD_NUMBER: _ClassVar[int]
    BUFFS_FIELD_NUMBER: _ClassVar[int]
    DAWN_FIELD_NUMBER: _ClassVar[int]
    DAY_HOURS_FIELD_NUMBER: _ClassVar[int]
    DUSK_FIELD_NUMBER: _ClassVar[int]
    FAMILIES_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    UNIT_TYPES_FIELD_NUMBER: _ClassVar[int]
    UPGRADES_FIELD_NUMBER: _ClassVar[int]
    USABLE_ITEMS_FIELD_NUMBER: _ClassVar[int]
    abilities: _containers.RepeatedCompositeFieldContainer[Catalog.Ability]
    buffs: _containers.RepeatedCompositeFieldContainer[Catalog.Buff]
    dawn: float
    day_hours: float
    dusk: float
    families: _containers.RepeatedCompositeFieldContainer[Catalog.Named]
    items: _containers.RepeatedCompositeFieldContainer[Catalog.Named]
    players: int
    unit_types: _containers.RepeatedCompositeFieldContainer[Catalog.UnitType]
    upgrades: _containers.RepeatedCompositeFieldContainer[Catalog.Upgrade]
    usable_items: _containers.RepeatedCompositeFieldContainer[Catalog.UsableItem]
    def __init__(self, players: _Optional[int] = ..., day_hours: _Optional[float] = ..., dawn: _Optional[float] = ..., dusk: _Optional[float] = ..., unit_types: _Optional[_Iterable[_Union[Catalog.UnitType, _Mapping]]] = ..., abilities: _Optional[_Iterable[_Union[Catalog.Ability, _Mapping]]] = ..., buffs: _Optional[_Iterable[_Union[Catalog.Buff, _Mapping]]] = ..., items: _Optional[_Iterable[_Union[Catalog.Named, _Mapping]]] = ..., families: _Optional[_Iterable[_Union[Catalog.Named, _Mapping]]] = ..., upgrades: _Optional[_Iterable[_Union[Catalog.Upgrade, _Mapping]]] = ..., usable_items: _Optional[_Iterable[_Union[Catalog.UsableItem, _Mapping]]] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ["day", "frozen", "hour", "tick"]
    DAY_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    HOUR_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    day: bool
    frozen: bool
    hour: float
    tick: int
    def __init__(self, tick: _Optional[int] = ..., hour: _Optional[float] = ..., day: bool = ..., frozen: bool = ...) -> None: ...

class EffectDestroy(_message.Message):
    __slots__ = ["effect", "unit"]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    effect: int
    unit: int
    def __init__(self, effect: _Optional[int] = ..., unit: _Optional[int] = ...) -> None: ...

class EffectSpawn(_message.Message):
    __slots__ = ["attach", "effect", "family", "model", "role", "sound", "unit"]
    ATTACH_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    SOUND_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    attach: str
    effect: int
    family: str
    model: str
    role: Role
    sound: str
    unit: int
    def __init__(self, effect: _Optional[int] = ..., unit: _Optional[int] = ..., family: _Optional[str] = ..., role: _Optional[_Union[Role, str]] = ..., model: _Optional[str] = ..., attach: _Optional[str] = ..., sound: _Optional[str] = ...) -> None: ...

class End(_message.Message):
    __slots__ = ["hash"]
    HASH_FIELD_NUMBER: _ClassVar[int]
    hash: str
    def __init__(self, hash: _Optional[str] = ...) -> None: ...

class Event(_message.Message):
    __slots__ = ["blight_map", "buff_add", "buff_remove", "cast", "catalog", "clock", "effect_destroy", "effect_spawn", "end", "expect_failed", "explanation", "heal", "hit", "observation", "player_list", "prevent", "reach", "rejected", "state_hash", "tick", "unit_change", "unit_death", "unit_list", "unit_remove", "unit_revive", "unit_spawn", "unit_state"]
    BLIGHT_MAP_FIELD_NUMBER: _ClassVar[int]
    BUFF_ADD_FIELD_NUMBER: _ClassVar[int]
    BUFF_REMOVE_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    CATALOG_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    EFFECT_DESTROY_FIELD_NUMBER: _ClassVar[int]
    EFFECT_SPAWN_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    EXPECT_FAILED_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    HEAL_FIELD_NUMBER: _ClassVar[int]
    HIT_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    PLAYER_LIST_FIELD_NUMBER: _ClassVar[int]
    PREVENT_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    STATE_HASH_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    UNIT_CHANGE_FIELD_NUMBER: _ClassVar[int]
    UNIT_DEATH_FIELD_NUMBER: _ClassVar[int]
    UNIT_LIST_FIELD_NUMBER: _ClassVar[int]
    UNIT_REMOVE_FIELD_NUMBER: _ClassVar[int]
    UNIT_REVIVE_FIELD_NUMBER: _ClassVar[int]
    UNIT_SPAWN_FIELD_NUMBER: _ClassVar[int]
    UNIT_STATE_FIELD_NUMBER: _ClassVar[int]
    blight_map: BlightMap
    buff_add: BuffAdd
    buff_remove: BuffRemove
    cast: CastEvent
    catalog: Catalog
    clock: Clock
    effect_destroy: EffectDestroy
    effect_spawn: EffectSpawn
    end: End
    expect_failed: ExpectFailed
    explanation: Explanation
    heal: LifeEvent
    hit: LifeEvent
    observation: Observation
    player_list: PlayerList
    prevent: LifeEvent
    reach: Reach
    rejected: Rejected
    state_hash: StateHash
    tick: int
    unit_change: UnitChange
    unit_death: UnitEvent
    unit_list: UnitList
    unit_remove: UnitRemove
    unit_revive: UnitEvent
    unit_spawn: UnitSpawn
    unit_state: UnitState
    def __init__(self, tick: _Optional[int] = ..., effect_spawn: _Optional[_Union[EffectSpawn, _Mapping]] = ..., effect_destroy: _Optional[_Union[EffectDestroy, _Mapping]] = ..., buff_add: _Optional[_Union[BuffAdd, _Mapping]] = ..., buff_remove: _Optional[_Union[BuffRemove, _Mapping]] = ..., unit_spawn: _Optional[_Union[UnitSpawn, _Mapping]] = ..., unit_death: _Optional[_Union[UnitEvent, _Mapping]] = ..., unit_revive: _Optional[_Union[UnitEvent, _Mapping]] = ..., unit_remove: _Optional[_Union[UnitRemove, _Mapping]] = ..., unit_change: _Optional[_Union[UnitChange, _Mapping]] = ..., cast: _Optional[_Union[CastEvent, _Mapping]] = ..., hit: _Optional[_Union[LifeEvent, _Mapping]] = ..., heal: _Optional[_Union[LifeEvent, _Mapping]] = ..., prevent: _Optional[_Union[LifeEvent, _Mapping]] = ..., rejected: _Optional[_Union[Rejected, _Mapping]] = ..., end: _Optional[_Union[End, _Mapping]] = ..., unit_state: _Optional[_Union[UnitState, _Mapping]] = ..., explanation: _Optional[_Union[Explanation, _Mapping]] = ..., unit_list: _Optional[_Union[UnitList, _Mapping]] = ..., reach: _Optional[_Union[Reach, _Mapping]] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., catalog: _Optional[_Union[Catalog, _Mapping]] = ..., blight_map: _Optional[_Union[BlightMap, _Mapping]] = ..., observation: _Optional[_Union[Observation, _Mapping]] = ..., expect_failed: _Optional[_Union[ExpectFailed, _Mapping]] = ..., player_list: _Optional[_Union[PlayerList, _Mapping]] = ..., state_hash: _Optional[_Union[StateHash, _Mapping]] = ...) -> None: ...

class Events(_message.Message):
    __slots__ = ["events"]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[Event]
    def __init__(self, events: _Optional[_Iterable[_Union[Event, _Mapping]]] = ...) -> None: ...

class ExpectFailed(_message.Message):
    __slots__ = ["line", "reason"]
    LINE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    line: int
    reason: str
    def __init__(self, line: _Optional[int] = ..., reason: _Optional[str] = ...) -> None: ...

class Explanation(_message.Message):
    __slots__ = ["auras", "auras_left_out", "ignored", "ignored_left_out", "life", "mana", "notes", "refresh_in_ticks", "rules", "type", "unit"]
    class Aura(_message.Message):
        __slots__ = ["ability", "applies", "area", "book", "distance", "family", "provider", "provider_type", "rank", "reason", "verdict"]
        ABILITY_FIELD_NUMBER: _ClassVar[int]
        APPLIES_FIELD_NUMBER: _ClassVar[int]
        AREA_FIELD_NUMBER: _ClassVar[int]
        BOOK_FIELD_NUMBER: _ClassVar[int]
        DISTANCE_FIELD_NUMBER: _ClassVar[int]
        FAMILY_FIELD_NUMBER: _ClassVar[int]
        PROVIDER_FIELD_NUMBER: _ClassVar[int]
        PROVIDER_TYPE_FIELD_NUMBER: _ClassVar[int]
        RANK_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        VERDICT_FIELD_NUMBER: _ClassVar[int]
        ability: str
        applies: bool
        area: float
        book: str
        distance: float
        family: str
        provider: int
        provider_type: str
        rank: int
        reason: str
        verdict: Verdict
        def __init__(self, provider: _Optional[int] = ..., ability: _Optional[str] = ..., applies: bool = ..., reason: _Optional[str] = ..., verdict: _Optional[_Union[Verdict, str]] = ..., rank: _Optional[int] = ..., family: _Optional[str] = ..., distance: _Optional[float] = ..., area: _Optional[float] = ..., provider_type: _Optional[str] = ..., book: _Optional[str] = ...) -> None: ...
    class Ignored(_message.Message):
        __slots__ = ["ability", "code", "distance", "provider", "provider_type", "reason"]
        ABILITY_FIELD_NUMBER: _ClassVar[int]
        CODE_FIELD_NUMBER: _ClassVar[int]
        DISTANCE_FIELD_NUMBER: _ClassVar[int]
        PROVIDER_FIELD_NUMBER: _ClassVar[int]
        PROVIDER_TYPE_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        ability: str
        code: str
        distance: float
        provider: int
        provider_type: str
        reason: str
        def __init__(self, provider: _Optional[int] = ..., ability: _Optional[str] = ..., code: _Optional[str] = ..., reason: _Optional[str] = ..., distance: _Optional[float] = ..., provider_type: _Optional[str] = ...) -> None: ...
    class Regeneration(_message.Message):
        __slots__ = ["per_second", "seconds_until_empty", "seconds_until_full", "terms"]
        PER_SECOND_FIELD_NUMBER: _ClassVar[int]
        SECONDS_UNTIL_EMPTY_FIELD_NUMBER: _ClassVar[int]
        SECONDS_UNTIL_FULL_FIELD_NUMBER: _ClassVar[int]
        TERMS_FIELD_NUMBER: _ClassVar[int]
        per_second: float
        seconds_until_empty: float
        seconds_until_full: float
        terms: _containers.RepeatedCompositeFieldContainer[Explanation.Term]
        def __init__(self, terms: _Optional[_Iterable[_Union[Explanation.Term, _Mapping]]] = ..., per_second: _Optional[float] = ..., seconds_until_full: _Optional[float] = ..., seconds_until_empty: _Optional[float] = ...) -> None: ...
    class Term(_message.Message):
        __slots__ = ["per_second", "source", "stopped_by"]
        PER_SECOND_FIELD_NUMBER: _ClassVar[int]
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        STOPPED_BY_FIELD_NUMBER: _ClassVar[int]
        per_second: float
        source: str
        stopped_by: str
        def __init__(self, source: _Optional[str] = ..., per_second: _Optional[float] = ..., stopped_by: _Optional[str] = ...) -> None: ...
    AURAS_FIELD_NUMBER: _ClassVar[int]
    AURAS_LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    IGNORED_FIELD_NUMBER: _ClassVar[int]
    IGNORED_LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    MANA_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    REFRESH_IN_TICKS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    auras: _containers.RepeatedCompositeFieldContainer[Explanation.Aura]
    auras_left_out: int
    ignored: _containers.RepeatedCompositeFieldContainer[Explanation.Ignored]
    ignored_left_out: int
    life: Explanation.Regeneration
    mana: Explanation.Regeneration
    notes: _containers.RepeatedScalarFieldContainer[str]
    refresh_in_ticks: int
    rules: str
    type: str
    unit: int
    def __init__(self, unit: _Optional[int] = ..., auras: _Optional[_Iterable[_Union[Explanation.Aura, _Mapping]]] = ..., auras_left_out: _Optional[int] = ..., refresh_in_ticks: _Optional[int] = ..., life: _Optional[_Union[Explanation.Regeneration, _Mapping]] = ..., mana: _Optional[_Union[Explanation.Regeneration, _Mapping]] = ..., type: _Optional[str] = ..., notes: _Optional[_Iterable[str]] = ..., ignored: _Optional[_Iterable[_Union[Explanation.Ignored, _Mapping]]] = ..., ignored_left_out: _Optional[int] = ..., rules: _Optional[str] = ...) -> None: ...

class LifeEvent(_message.Message):
    __slots__ = ["ability", "amount", "kind", "source", "unit"]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    ability: str
    amount: float
    kind: str
    source: int
    unit: int
    def __init__(self, source: _Optional[int] = ..., unit: _Optional[int] = ..., ability: _Optional[str] = ..., amount: _Optional[float] = ..., kind: _Optional[str] = ...) -> None: ...

class Observation(_message.Message):
    __slots__ = ["armor", "attack_speed", "flags", "level", "life", "life_regen", "mana", "mana_regen", "max_life", "max_mana", "move_speed", "owner", "type", "unit", "x", "y"]
    ARMOR_FIELD_NUMBER: _ClassVar[int]
    ATTACK_SPEED_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    LIFE_REGEN_FIELD_NUMBER: _ClassVar[int]
    MANA_FIELD_NUMBER: _ClassVar[int]
    MANA_REGEN_FIELD_NUMBER: _ClassVar[int]
    MAX_LIFE_FIELD_NUMBER: _ClassVar[int]
    MAX_MANA_FIELD_NUMBER: _ClassVar[int]
    MOVE_SPEED_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    armor: _containers.RepeatedScalarFieldContainer[float]
    attack_speed: _containers.RepeatedScalarFieldContainer[float]
    flags: _containers.RepeatedScalarFieldContainer[int]
    level: _containers.RepeatedScalarFieldContainer[int]
    life: _containers.RepeatedScalarFieldContainer[float]
    life_regen: _containers.RepeatedScalarFieldContainer[float]
    mana: _containers.RepeatedScalarFieldContainer[float]
    mana_regen: _containers.RepeatedScalarFieldContainer[float]
    max_life: _containers.RepeatedScalarFieldContainer[float]
    max_mana: _containers.RepeatedScalarFieldContainer[float]
    move_speed: _containers.RepeatedScalarFieldContainer[float]
    owner: _containers.RepeatedScalarFieldContainer[int]
    type: _containers.RepeatedScalarFieldContainer[int]
    unit: _containers.RepeatedScalarFieldContainer[int]
    x: _containers.RepeatedScalarFieldContainer[float]
    y: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, unit: _Optional[_Iterable[int]] = ..., owner: _Optional[_Iterable[int]] = ..., x: _Optional[_Iterable[float]] = ..., y: _Optional[_Iterable[float]] = ..., life: _Optional[_Iterable[float]] = ..., max_life: _Optional[_Iterable[float]] = ..., mana: _Optional[_Iterable[float]] = ..., max_mana: _Optional[_Iterable[float]] = ..., armor: _Optional[_Iterable[float]] = ..., move_speed: _Optional[_Iterable[float]] = ..., attack_speed: _Optional[_Iterable[float]] = ..., flags: _Optional[_Iterable[int]] = ..., type: _Optional[_Iterable[int]] = ..., level: _Optional[_Iterable[int]] = ..., life_regen: _Optional[_Iterable[float]] = ..., mana_regen: _Optional[_Iterable[float]] = ...) -> None: ...

class PlayerList(_message.Message):
    __slots__ = ["players", "script_froze_clock", "script_hid", "script_ran"]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_FROZE_CLOCK_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_HID_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_RAN_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[PlayerState]
    script_froze_clock: bool
    script_hid: _containers.RepeatedScalarFieldContainer[int]
    script_ran: bool
    def __init__(self, players: _Optional[_Iterable[_Union[PlayerState, _Mapping]]] = ..., script_ran: bool = ..., script_froze_clock: bool = ..., script_hid: _Optional[_Iterable[int]] = ...) -> None: ...

class PlayerState(_message.Message):
    __slots__ = ["allies", "handicap", "player", "research"]
    ALLIES_FIELD_NUMBER: _ClassVar[int]
    HANDICAP_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    RESEARCH_FIELD_NUMBER: _ClassVar[int]
    allies: _containers.RepeatedScalarFieldContainer[int]
    handicap: float
    player: int
    research: _containers.RepeatedCompositeFieldContainer[UnitState.Upgrade]
    def __init__(self, player: _Optional[int] = ..., allies: _Optional[_Iterable[int]] = ..., research: _Optional[_Iterable[_Union[UnitState.Upgrade, _Mapping]]] = ..., handicap: _Optional[float] = ...) -> None: ...

class Reach(_message.Message):
    __slots__ = ["auras", "unit"]
    class Aura(_message.Message):
        __slots__ = ["ability", "area", "beaten", "count", "passed_over", "rank", "units"]
        ABILITY_FIELD_NUMBER: _ClassVar[int]
        AREA_FIELD_NUMBER: _ClassVar[int]
        BEATEN_FIELD_NUMBER: _ClassVar[int]
        COUNT_FIELD_NUMBER: _ClassVar[int]
        PASSED_OVER_FIELD_NUMBER: _ClassVar[int]
        RANK_FIELD_NUMBER: _ClassVar[int]
        UNITS_FIELD_NUMBER: _ClassVar[int]
        ability: str
        area: float
        beaten: _containers.RepeatedScalarFieldContainer[int]
        count: int
        passed_over: _containers.RepeatedCompositeFieldContainer[Reach.PassedOver]
        rank: int
        units: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, ability: _Optional[str] = ..., rank: _Optional[int] = ..., area: _Optional[float] = ..., units: _Optional[_Iterable[int]] = ..., count: _Optional[int] = ..., beaten: _Optional[_Iterable[int]] = ..., passed_over: _Optional[_Iterable[_Union[Reach.PassedOver, _Mapping]]] = ...) -> None: ...
    class PassedOver(_message.Message):
        __slots__ = ["count", "reason", "units", "verdict"]
        COUNT_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        UNITS_FIELD_NUMBER: _ClassVar[int]
        VERDICT_FIELD_NUMBER: _ClassVar[int]
        count: int
        reason: str
        units: _containers.RepeatedScalarFieldContainer[int]
        verdict: Verdict
        def __init__(self, verdict: _Optional[_Union[Verdict, str]] = ..., reason: _Optional[str] = ..., units: _Optional[_Iterable[int]] = ..., count: _Optional[int] = ...) -> None: ...
    AURAS_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    auras: _containers.RepeatedCompositeFieldContainer[Reach.Aura]
    unit: int
    def __init__(self, unit: _Optional[int] = ..., auras: _Optional[_Iterable[_Union[Reach.Aura, _Mapping]]] = ...) -> None: ...

class Rejected(_message.Message):
    __slots__ = ["line", "reason"]
    LINE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    line: int
    reason: str
    def __init__(self, line: _Optional[int] = ..., reason: _Optional[str] = ...) -> None: ...

class StateHash(_message.Message):
    __slots__ = ["hash"]
    HASH_FIELD_NUMBER: _ClassVar[int]
    hash: str
    def __init__(self, hash: _Optional[str] = ...) -> None: ...

class UnitChange(_message.Message):
    __slots__ = ["owner", "type", "unit"]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    owner: int
    type: str
    unit: int
    def __init__(self, unit: _Optional[int] = ..., owner: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...

class UnitEvent(_message.Message):
    __slots__ = ["unit"]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    unit: int
    def __init__(self, unit: _Optional[int] = ...) -> None: ...

class UnitList(_message.Message):
    __slots__ = ["more", "providers", "units"]
    class Provider(_message.Message):
        __slots__ = ["auras", "unit"]
        AURAS_FIELD_NUMBER: _ClassVar[int]
        UNIT_FIELD_NUMBER: _ClassVar[int]
        auras: _containers.RepeatedCompositeFieldContainer[AbilityRank]
        unit: int
        def __init__(self, unit: _Optional[int] = ..., auras: _Optional[_Iterable[_Union[AbilityRank, _Mapping]]] = ...) -> None: ...
    MORE_FIELD_NUMBER: _ClassVar[int]
    PROVIDERS_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    more: bool
    providers: _containers.RepeatedCompositeFieldContainer[UnitList.Provider]
    units: _containers.RepeatedCompositeFieldContainer[UnitSpawn]
    def __init__(self, units: _Optional[_Iterable[_Union[UnitSpawn, _Mapping]]] = ..., more: bool = ..., providers: _Optional[_Iterable[_Union[UnitList.Provider, _Mapping]]] = ...) -> None: ...

class UnitRemove(_message.Message):
    __slots__ = ["left", "unit"]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    left: bool
    unit: int
    def __init__(self, unit: _Optional[int] = ..., left: bool = ...) -> None: ...

class UnitSpawn(_message.Message):
    __slots__ = ["dead", "entered", "owner", "scenery", "type", "unit", "x", "y"]
    DEAD_FIELD_NUMBER: _ClassVar[int]
    ENTERED_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    SCENERY_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    dead: bool
    entered: bool
    owner: int
    scenery: bool
    type: str
    unit: int
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., type: _Optional[str] = ..., owner: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., scenery: bool = ..., dead: bool = ..., entered: bool = ...) -> None: ...

class UnitState(_message.Message):
    __slots__ = ["abilities", "alive", "armor", "attack", "attack_speed", "auras", "channel", "charges", "cooldowns", "damage_bonus", "damage_flat", "defense_type", "effects", "goal", "hidden", "invisible", "invulnerable", "items", "level", "life", "life_regen", "lifesteal", "lifetime_left", "mana", "mana_regen", "max_life", "max_mana", "move_speed", "owner", "scenery", "statuses", "switched_on", "thorns", "thorns_flat", "timed", "type", "unit", "upgrades", "weapons", "x", "y"]
    class AttackOrder(_message.Message):
        __slots__ = ["goal", "target"]
        GOAL_FIELD_NUMBER: _ClassVar[int]
        TARGET_FIELD_NUMBER: _ClassVar[int]
        goal: UnitState.Goal
        target: int
        def __init__(self, target: _Optional[int] = ..., goal: _Optional[_Union[UnitState.Goal, _Mapping]] = ...) -> None: ...
    class Aura(_message.Message):
        __slots__ = ["ability", "buff", "family", "provider", "rank"]
        ABILITY_FIELD_NUMBER: _ClassVar[int]
        BUFF_FIELD_NUMBER: _ClassVar[int]
        FAMILY_FIELD_NUMBER: _ClassVar[int]
        PROVIDER_FIELD_NUMBER: _ClassVar[int]
        RANK_FIELD_NUMBER: _ClassVar[int]
        ability: str
        buff: str
        family: str
        provider: int
        rank: int
        def __init__(self, family: _Optional[str] = ..., buff: _Optional[str] = ..., ability: _Optional[str] = ..., rank: _Optional[int] = ..., provider: _Optional[int] = ...) -> None: ...
    class Charges(_message.Message):
        __slots__ = ["item", "left"]
        ITEM_FIELD_NUMBER: _ClassVar[int]
        LEFT_FIELD_NUMBER: _ClassVar[int]
        item: str
        left: int
        def __init__(self, item: _Optional[str] = ..., left: _Optional[int] = ...) -> None: ...
    class Cooldown(_message.Message):
        __slots__ = ["ability", "seconds_left"]
        ABILITY_FIELD_NUMBER: _ClassVar[int]
        SECONDS_LEFT_FIELD_NUMBER: _ClassVar[int]
        ability: str
        seconds_left: float
        def __init__(self, ability: _Optional[str] = ..., seconds_left: _Optional[float] = ...) -> None: ...
    class Goal(_message.Message):
        __slots__ = ["x", "y"]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        x: float
        y: float
        def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...
    class Timed(_message.Message):
        __slots__ = ["ability", "armor", "attack_speed", "buff", "damage_bonus", "family", "fragile", "is_open_ended", "life_regen", "mana_regen", "move_speed", "seconds_left"]
        ABILITY_FIELD_NUMBER: _ClassVar[int]
        ARMOR_FIELD_NUMBER: _ClassVar[int]
        ATTACK_SPEED_FIELD_NUMBER: _ClassVar[int]
        BUFF_FIELD_NUMBER: _ClassVar[int]
        DAMAGE_BONUS_FIELD_NUMBER: _ClassVar[int]
        FAMILY_FIELD_NUMBER: _ClassVar[int]
        FRAGILE_FIELD_NUMBER: _ClassVar[int]
        IS_OPEN_ENDED_FIELD_NUMBER: _ClassVar[int]
        LIFE_REGEN_FIELD_NUMBER: _ClassVar[int]
        MANA_REGEN_FIELD_NUMBER: _ClassVar[int]
        MOVE_SPEED_FIELD_NUMBER: _ClassVar[int]
        SECONDS_LEFT_FIELD_NUMBER: _ClassVar[int]
        ability: str
        armor: float
        attack_speed: float
        buff: str
        damage_bonus: float
        family: str
        fragile: bool
        is_open_ended: bool
        life_regen: float
        mana_regen: float
        move_speed: float
        seconds_left: float
        def __init__(self, family: _Optional[str] = ..., buff: _Optional[str] = ..., ability: _Optional[str] = ..., seconds_left: _Optional[float] = ..., fragile: bool = ..., life_regen: _Optional[float] = ..., mana_regen: _Optional[float] = ..., armor: _Optional[float] = ..., move_speed: _Optional[float] = ..., attack_speed: _Optional[float] = ..., damage_bonus: _Optional[float] = ..., is_open_ended: bool = ...) -> None: ...
    class Upgrade(_message.Message):
        __slots__ = ["level", "upgrade"]
        LEVEL_FIELD_NUMBER: _ClassVar[int]
        UPGRADE_FIELD_NUMBER: _ClassVar[int]
        level: int
        upgrade: str
        def __init__(self, upgrade: _Optional[str] = ..., level: _Optional[int] = ...) -> None: ...
    class Weapon(_message.Message):
        __slots__ = ["attack_type", "cooldown", "least", "mask", "most", "range"]
        ATTACK_TYPE_FIELD_NUMBER: _ClassVar[int]
        COOLDOWN_FIELD_NUMBER: _ClassVar[int]
        LEAST_FIELD_NUMBER: _ClassVar[int]
        MASK_FIELD_NUMBER: _ClassVar[int]
        MOST_FIELD_NUMBER: _ClassVar[int]
        RANGE_FIELD_NUMBER: _ClassVar[int]
        attack_type: str
        cooldown: float
        least: float
        mask: _containers.RepeatedScalarFieldContainer[str]
        most: float
        range: float
        def __init__(self, least: _Optional[float] = ..., most: _Optional[float] = ..., range: _Optional[float] = ..., cooldown: _Optional[float] = ..., attack_type: _Optional[str] = ..., mask: _Optional[_Iterable[str]] = ...) -> None: ...
    ABILITIES_FIELD_NUMBER: _ClassVar[int]
    ALIVE_FIELD_NUMBER: _ClassVar[int]
    ARMOR_FIELD_NUMBER: _ClassVar[int]
    ATTACK_FIELD_NUMBER: _ClassVar[int]
    ATTACK_SPEED_FIELD_NUMBER: _ClassVar[int]
    AURAS_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    CHARGES_FIELD_NUMBER: _ClassVar[int]
    COOLDOWNS_FIELD_NUMBER: _ClassVar[int]
    DAMAGE_BONUS_FIELD_NUMBER: _ClassVar[int]
    DAMAGE_FLAT_FIELD_NUMBER: _ClassVar[int]
    DEFENSE_TYPE_FIELD_NUMBER: _ClassVar[int]
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    INVISIBLE_FIELD_NUMBER: _ClassVar[int]
    INVULNERABLE_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    LIFESTEAL_FIELD_NUMBER: _ClassVar[int]
    LIFETIME_LEFT_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    LIFE_REGEN_FIELD_NUMBER: _ClassVar[int]
    MANA_FIELD_NUMBER: _ClassVar[int]
    MANA_REGEN_FIELD_NUMBER: _ClassVar[int]
    MAX_LIFE_FIELD_NUMBER: _ClassVar[int]
    MAX_MANA_FIELD_NUMBER: _ClassVar[int]
    MOVE_SPEED_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    SCENERY_FIELD_NUMBER: _ClassVar[int]
    STATUSES_FIELD_NUMBER: _ClassVar[int]
    SWITCHED_ON_FIELD_NUMBER: _ClassVar[int]
    THORNS_FIELD_NUMBER: _ClassVar[int]
    THORNS_FLAT_FIELD_NUMBER: _ClassVar[int]
    TIMED_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    UPGRADES_FIELD_NUMBER: _ClassVar[int]
    WEAPONS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    abilities: _containers.RepeatedCompositeFieldContainer[AbilityRank]
    alive: bool
    armor: float
    attack: UnitState.AttackOrder
    attack_speed: float
    auras: _containers.RepeatedCompositeFieldContainer[UnitState.Aura]
    channel: str
    charges: _containers.RepeatedCompositeFieldContainer[UnitState.Charges]
    cooldowns: _containers.RepeatedCompositeFieldContainer[UnitState.Cooldown]
    damage_bonus: float
    damage_flat: float
    defense_type: str
    effects: _containers.RepeatedCompositeFieldContainer[EffectSpawn]
    goal: UnitState.Goal
    hidden: bool
    invisible: bool
    invulnerable: bool
    items: _containers.RepeatedScalarFieldContainer[str]
    level: int
    life: float
    life_regen: float
    lifesteal: float
    lifetime_left: float
    mana: float
    mana_regen: float
    max_life: float
    max_mana: float
    move_speed: float
    owner: int
    scenery: bool
    statuses: _containers.RepeatedScalarFieldContainer[str]
    switched_on: _containers.RepeatedScalarFieldContainer[str]
    thorns: float
    thorns_flat: float
    timed: _containers.RepeatedCompositeFieldContainer[UnitState.Timed]
    type: str
    unit: int
    upgrades: _containers.RepeatedCompositeFieldContainer[UnitState.Upgrade]
    weapons: _containers.RepeatedCompositeFieldContainer[UnitState.Weapon]
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., type: _Optional[str] = ..., owner: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., alive: bool = ..., invisible: bool = ..., life: _Optional[float] = ..., max_life: _Optional[float] = ..., mana: _Optional[float] = ..., max_mana: _Optional[float] = ..., life_regen: _Optional[float] = ..., mana_regen: _Optional[float] = ..., armor: _Optional[float] = ..., move_speed: _Optional[float] = ..., attack_speed: _Optional[float] = ..., damage_bonus: _Optional[float] = ..., damage_flat: _Optional[float] = ..., lifesteal: _Optional[float] = ..., thorns: _Optional[float] = ..., thorns_flat: _Optional[float] = ..., auras: _Optional[_Iterable[_Union[UnitState.Aura, _Mapping]]] = ..., effects: _Optional[_Iterable[_Union[EffectSpawn, _Mapping]]] = ..., hidden: bool = ..., invulnerable: bool = ..., scenery: bool = ..., level: _Optional[int] = ..., abilities: _Optional[_Iterable[_Union[AbilityRank, _Mapping]]] = ..., items: _Optional[_Iterable[str]] = ..., goal: _Optional[_Union[UnitState.Goal, _Mapping]] = ..., timed: _Optional[_Iterable[_Union[UnitState.Timed, _Mapping]]] = ..., cooldowns: _Optional[_Iterable[_Union[UnitState.Cooldown, _Mapping]]] = ..., switched_on: _Optional[_Iterable[str]] = ..., charges: _Optional[_Iterable[_Union[UnitState.Charges, _Mapping]]] = ..., lifetime_left: _Optional[float] = ..., upgrades: _Optional[_Iterable[_Union[UnitState.Upgrade, _Mapping]]] = ..., weapons: _Optional[_Iterable[_Union[UnitState.Weapon, _Mapping]]] = ..., defense_type: _Optional[str] = ..., statuses: _Optional[_Iterable[str]] = ..., attack: _Optional[_Union[UnitState.AttackOrder, _Mapping]] = ..., channel: _Optional[str] = ...) -> None: ...

class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
