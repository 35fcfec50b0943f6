from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AddAbility(_message.Message):
    __slots__ = ["ability", "rank", "unit"]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    ability: str
    rank: int
    unit: int
    def __init__(self, unit: _Optional[int] = ..., ability: _Optional[str] = ..., rank: _Optional[int] = ...) -> None: ...

class Ally(_message.Message):
    __slots__ = ["allied", "other", "player"]
    ALLIED_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    allied: bool
    other: int
    player: int
    def __init__(self, player: _Optional[int] = ..., other: _Optional[int] = ..., allied: bool = ...) -> None: ...

class Attack(_message.Message):
    __slots__ = ["target", "unit", "x", "y"]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    target: int
    unit: int
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., target: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class Blight(_message.Message):
    __slots__ = ["blighted", "radius", "x", "y"]
    BLIGHTED_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    blighted: bool
    radius: float
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., radius: _Optional[float] = ..., blighted: bool = ...) -> None: ...

class Cast(_message.Message):
    __slots__ = ["ability", "target", "unit", "x", "y"]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    ability: str
    target: int
    unit: int
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., ability: _Optional[str] = ..., target: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class Command(_message.Message):
    __slots__ = ["add_ability", "add_item", "ally", "attack", "blight", "cast", "damage", "end_script", "gain", "handicap", "learn", "move", "place", "remove", "remove_ability", "remove_item", "research", "revive", "seed", "set", "set_time", "spawn", "stop", "strike", "toggle", "use_item"]
    ADD_ABILITY_FIELD_NUMBER: _ClassVar[int]
    ADD_ITEM_FIELD_NUMBER: _ClassVar[int]
    ALLY_FIELD_NUMBER: _ClassVar[int]
    ATTACK_FIELD_NUMBER: _ClassVar[int]
    BLIGHT_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    DAMAGE_FIELD_NUMBER: _ClassVar[int]
    END_SCRIPT_FIELD_NUMBER: _ClassVar[int]
    GAIN_FIELD_NUMBER: _ClassVar[int]
    HANDICAP_FIELD_NUMBER: _ClassVar[int]
    LEARN_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_ABILITY_FIELD_NUMBER: _ClassVar[int]
    REMOVE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_ITEM_FIELD_NUMBER: _ClassVar[int]
    RESEARCH_FIELD_NUMBER: _ClassVar[int]
    REVIVE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SET_FIELD_NUMBER: _ClassVar[int]
    SET_TIME_FIELD_NUMBER: _ClassVar[int]
    SPAWN_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    STRIKE_FIELD_NUMBER: _ClassVar[int]
    TOGGLE_FIELD_NUMBER: _ClassVar[int]
    USE_ITEM_FIELD_NUMBER: _ClassVar[int]
    add_ability: AddAbility
    add_item: UnitItem
    ally: Ally
    attack: Attack
    blight: Blight
    cast: Cast
    damage: Damage
    end_script: Empty
    gain: Gain
    handicap: Handicap
    learn: UnitAbility
    move: UnitAt
    place: UnitAt
    remove: UnitRef
    remove_ability: UnitAbility
    remove_item: UnitItem
    research: Research
    revive: UnitRef
    seed: Seed
    set: Set
    set_time: SetTime
    spawn: Spawn
    stop: UnitRef
    strike: Strike
    toggle: Toggle
    use_item: UseItem
    def __init__(self, spawn: _Optional[_Union[Spawn, _Mapping]] = ..., remove: _Optional[_Union[UnitRef, _Mapping]] = ..., revive: _Optional[_Union[UnitRef, _Mapping]] = ..., stop: _Optional[_Union[UnitRef, _Mapping]] = ..., place: _Optional[_Union[UnitAt, _Mapping]] = ..., move: _Optional[_Union[UnitAt, _Mapping]] = ..., set: _Optional[_Union[Set, _Mapping]] = ..., add_ability: _Optional[_Union[AddAbility, _Mapping]] = ..., remove_ability: _Optional[_Union[UnitAbility, _Mapping]] = ..., learn: _Optional[_Union[UnitAbility, _Mapping]] = ..., add_item: _Optional[_Union[UnitItem, _Mapping]] = ..., remove_item: _Optional[_Union[UnitItem, _Mapping]] = ..., damage: _Optional[_Union[Damage, _Mapping]] = ..., strike: _Optional[_Union[Strike, _Mapping]] = ..., ally: _Optional[_Union[Ally, _Mapping]] = ..., set_time: _Optional[_Union[SetTime, _Mapping]] = ..., blight: _Optional[_Union[Blight, _Mapping]] = ..., research: _Optional[_Union[Research, _Mapping]] = ..., cast: _Optional[_Union[Cast, _Mapping]] = ..., use_item: _Optional[_Union[UseItem, _Mapping]] = ..., toggle: _Optional[_Union[Toggle, _Mapping]] = ..., attack: _Optional[_Union[Attack, _Mapping]] = ..., seed: _Optional[_Union[Seed, _Mapping]] = ..., handicap: _Optional[_Union[Handicap, _Mapping]] = ..., gain: _Optional[_Union[Gain, _Mapping]] = ..., end_script: _Optional[_Union[Empty, _Mapping]] = ...) -> None: ...

class Damage(_message.Message):
    __slots__ = ["amount", "unit"]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    amount: float
    unit: int
    def __init__(self, unit: _Optional[int] = ..., amount: _Optional[float] = ...) -> None: ...

class Empty(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Expect(_message.Message):
    __slots__ = ["alive", "armor", "attack_speed", "buffs", "damage_bonus", "damage_flat", "hidden", "invisible", "invulnerable", "level", "life", "life_regen", "lifesteal", "lifetime_left", "mana", "mana_regen", "max_life", "max_mana", "move_speed", "no_buffs", "owner", "thorns", "thorns_flat", "unit", "within", "x", "y"]
    ALIVE_FIELD_NUMBER: _ClassVar[int]
    ARMOR_FIELD_NUMBER: _ClassVar[int]
    ATTACK_SPEED_FIELD_NUMBER: _ClassVar[int]
    BUFFS_FIELD_NUMBER: _ClassVar[int]
    DAMAGE_BONUS_FIELD_NUMBER: _ClassVar[int]
    DAMAGE_FLAT_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    INVISIBLE_FIELD_NUMBER: _ClassVar[int]
    INVULNERABLE_FIELD_NUMBER: _ClassVar[int]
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
    NO_BUFFS_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    THORNS_FIELD_NUMBER: _ClassVar[int]
    THORNS_FLAT_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    WITHIN_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    alive: bool
    armor: float
    attack_speed: float
    buffs: _containers.RepeatedScalarFieldContainer[str]
    damage_bonus: float
    damage_flat: float
    hidden: bool
    invisible: bool
    invulnerable: bool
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
    no_buffs: _containers.RepeatedScalarFieldContainer[str]
    owner: int
    thorns: float
    thorns_flat: float
    unit: int
    within: float
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., within: _Optional[float] = ..., buffs: _Optional[_Iterable[str]] = ..., no_buffs: _Optional[_Iterable[str]] = ..., alive: bool = ..., hidden: bool = ..., invisible: bool = ..., invulnerable: bool = ..., owner: _Optional[int] = ..., level: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., life: _Optional[float] = ..., max_life: _Optional[float] = ..., mana: _Optional[float] = ..., max_mana: _Optional[float] = ..., life_regen: _Optional[float] = ..., mana_regen: _Optional[float] = ..., armor: _Optional[float] = ..., move_speed: _Optional[float] = ..., attack_speed: _Optional[float] = ..., damage_bonus: _Optional[float] = ..., damage_flat: _Optional[float] = ..., lifesteal: _Optional[float] = ..., thorns: _Optional[float] = ..., thorns_flat: _Optional[float] = ..., lifetime_left: _Optional[float] = ...) -> None: ...

class Explain(_message.Message):
    __slots__ = ["provider", "unit"]
    PROVIDER_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    provider: int
    unit: int
    def __init__(self, unit: _Optional[int] = ..., provider: _Optional[int] = ...) -> None: ...

class Gain(_message.Message):
    __slots__ = ["agility", "intelligence", "life", "mana", "strength", "unit"]
    AGILITY_FIELD_NUMBER: _ClassVar[int]
    INTELLIGENCE_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    MANA_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    agility: float
    intelligence: float
    life: float
    mana: float
    strength: float
    unit: int
    def __init__(self, unit: _Optional[int] = ..., life: _Optional[float] = ..., mana: _Optional[float] = ..., strength: _Optional[float] = ..., agility: _Optional[float] = ..., intelligence: _Optional[float] = ...) -> None: ...

class Handicap(_message.Message):
    __slots__ = ["player", "share"]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    player: int
    share: float
    def __init__(self, player: _Optional[int] = ..., share: _Optional[float] = ...) -> None: ...

class Line(_message.Message):
    __slots__ = ["add_ability", "add_item", "ally", "attack", "blight", "blight_map", "cast", "catalog", "clock", "damage", "end_script", "expect", "explain", "gain", "handicap", "hash", "inspect", "learn", "list_units", "move", "observe", "place", "players", "reach", "remove", "remove_ability", "remove_item", "research", "revive", "seed", "set", "set_time", "spawn", "stop", "strike", "tick", "toggle", "use_item"]
    ADD_ABILITY_FIELD_NUMBER: _ClassVar[int]
    ADD_ITEM_FIELD_NUMBER: _ClassVar[int]
    ALLY_FIELD_NUMBER: _ClassVar[int]
    ATTACK_FIELD_NUMBER: _ClassVar[int]
    BLIGHT_FIELD_NUMBER: _ClassVar[int]
    BLIGHT_MAP_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    CATALOG_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    DAMAGE_FIELD_NUMBER: _ClassVar[int]
    END_SCRIPT_FIELD_NUMBER: _ClassVar[int]
    EXPECT_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    GAIN_FIELD_NUMBER: _ClassVar[int]
    HANDICAP_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    INSPECT_FIELD_NUMBER: _ClassVar[int]
    LEARN_FIELD_NUMBER: _ClassVar[int]
    LIST_UNITS_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    OBSERVE_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    REMOVE_ABILITY_FIELD_NUMBER: _ClassVar[int]
    REMOVE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_ITEM_FIELD_NUMBER: _ClassVar[int]
    RESEARCH_FIELD_NUMBER: _ClassVar[int]
    REVIVE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SET_FIELD_NUMBER: _ClassVar[int]
    SET_TIME_FIELD_NUMBER: _ClassVar[int]
    SPAWN_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    STRIKE_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    TOGGLE_FIELD_NUMBER: _ClassVar[int]
    USE_ITEM_FIELD_NUMBER: _ClassVar[int]
    add_ability: AddAbility
    add_item: UnitItem
    ally: Ally
    attack: Attack
    blight: Blight
    blight_map: Empty
    cast: Cast
    catalog: Empty
    clock: Empty
    damage: Damage
    end_script: Empty
    expect: Expect
    explain: Explain
    gain: Gain
    handicap: Handicap
    hash: Empty
    inspect: UnitRef
    learn: UnitAbility
    list_units: ListUnits
    move: UnitAt
    observe: Observe
    place: UnitAt
    players: Empty
    reach: UnitRef
    remove: UnitRef
    remove_ability: UnitAbility
    remove_item: UnitItem
    research: Research
    revive: UnitRef
    seed: Seed
    set: Set
    set_time: SetTime
    spawn: Spawn
    stop: UnitRef
    strike: Strike
    tick: int
    toggle: Toggle
    use_item: UseItem
    def __init__(self, tick: _Optional[int] = ..., spawn: _Optional[_Union[Spawn, _Mapping]] = ..., remove: _Optional[_Union[UnitRef, _Mapping]] = ..., revive: _Optional[_Union[UnitRef, _Mapping]] = ..., stop: _Optional[_Union[UnitRef, _Mapping]] = ..., place: _Optional[_Union[UnitAt, _Mapping]] = ..., move: _Optional[_Union[UnitAt, _Mapping]] = ..., set: _Optional[_Union[Set, _Mapping]] = ..., add_ability: _Optional[_Union[AddAbility, _Mapping]] = ..., remove_ability: _Optional[_Union[UnitAbility, _Mapping]] = ..., learn: _Optional[_Union[UnitAbility, _Mapping]] = ..., add_item: _Optional[_Union[UnitItem, _Mapping]] = ..., remove_item: _Optional[_Union[UnitItem, _Mapping]] = ..., damage: _Optional[_Union[Damage, _Mapping]] = ..., strike: _Optional[_Union[Strike, _Mapping]] = ..., ally: _Optional[_Union[Ally, _Mapping]] = ..., set_time: _Optional[_Union[SetTime, _Mapping]] = ..., blight: _Optional[_Union[Blight, _Mapping]] = ..., research: _Optional[_Union[Research, _Mapping]] = ..., cast: _Optional[_Union[Cast, _Mapping]] = ..., use_item: _Optional[_Union[UseItem, _Mapping]] = ..., toggle: _Optional[_Union[Toggle, _Mapping]] = ..., attack: _Optional[_Union[Attack, _Mapping]] = ..., seed: _Optional[_Union[Seed, _Mapping]] = ..., handicap: _Optional[_Union[Handicap, _Mapping]] = ..., gain: _Optional[_Union[Gain, _Mapping]] = ..., end_script: _Optional[_Union[Empty, _Mapping]] = ..., inspect: _Optional[_Union[UnitRef, _Mapping]] = ..., explain: _Optional[_Union[Explain, _Mapping]] = ..., list_units: _Optional[_Union[ListUnits, _Mapping]] = ..., reach: _Optional[_Union[UnitRef, _Mapping]] = ..., clock: _Optional[_Union[Empty, _Mapping]] = ..., catalog: _Optional[_Union[Empty, _Mapping]] = ..., blight_map: _Optional[_Union[Empty, _Mapping]] = ..., observe: _Optional[_Union[Observe, _Mapping]] = ..., expect: _Optional[_Union[Expect, _Mapping]] = ..., players: _Optional[_Union[Empty, _Mapping]] = ..., hash: _Optional[_Union[Empty, _Mapping]] = ...) -> None: ...

class Lines(_message.Message):
    __slots__ = ["lines"]
    LINES_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[Line]
    def __init__(self, lines: _Optional[_Iterable[_Union[Line, _Mapping]]] = ...) -> None: ...

class ListUnits(_message.Message):
    __slots__ = ["after", "limit", "owner", "providers", "region", "scenery"]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PROVIDERS_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    SCENERY_FIELD_NUMBER: _ClassVar[int]
    after: int
    limit: int
    owner: int
    providers: bool
    region: Region
    scenery: bool
    def __init__(self, region: _Optional[_Union[Region, _Mapping]] = ..., owner: _Optional[int] = ..., scenery: bool = ..., after: _Optional[int] = ..., limit: _Optional[int] = ..., providers: bool = ...) -> None: ...

class Observe(_message.Message):
    __slots__ = ["owners", "region", "units"]
    OWNERS_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    owners: _containers.RepeatedScalarFieldContainer[int]
    region: Region
    units: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, region: _Optional[_Union[Region, _Mapping]] = ..., owners: _Optional[_Iterable[int]] = ..., units: _Optional[_Iterable[int]] = ...) -> None: ...

class Query(_message.Message):
    __slots__ = ["blight_map", "catalog", "clock", "expect", "explain", "hash", "inspect", "list_units", "observe", "players", "reach"]
    BLIGHT_MAP_FIELD_NUMBER: _ClassVar[int]
    CATALOG_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    EXPECT_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    INSPECT_FIELD_NUMBER: _ClassVar[int]
    LIST_UNITS_FIELD_NUMBER: _ClassVar[int]
    OBSERVE_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    blight_map: Empty
    catalog: Empty
    clock: Empty
    expect: Expect
    explain: Explain
    hash: Empty
    inspect: UnitRef
    list_units: ListUnits
    observe: Observe
    players: Empty
    reach: UnitRef
    def __init__(self, inspect: _Optional[_Union[UnitRef, _Mapping]] = ..., explain: _Optional[_Union[Explain, _Mapping]] = ..., list_units: _Optional[_Union[ListUnits, _Mapping]] = ..., reach: _Optional[_Union[UnitRef, _Mapping]] = ..., clock: _Optional[_Union[Empty, _Mapping]] = ..., catalog: _Optional[_Union[Empty, _Mapping]] = ..., blight_map: _Optional[_Union[Empty, _Mapping]] = ..., observe: _Optional[_Union[Observe, _Mapping]] = ..., expect: _Optional[_Union[Expect, _Mapping]] = ..., players: _Optional[_Union[Empty, _Mapping]] = ..., hash: _Optional[_Union[Empty, _Mapping]] = ...) -> None: ...

class Region(_message.Message):
    __slots__ = ["max_x", "max_y", "min_x", "min_y"]
    MAX_X_FIELD_NUMBER: _ClassVar[int]
    MAX_Y_FIELD_NUMBER: _ClassVar[int]
    MIN_X_FIELD_NUMBER: _ClassVar[int]
    MIN_Y_FIELD_NUMBER: _ClassVar[int]
    max_x: float
    max_y: float
    min_x: float
    min_y: float
    def __init__(self, min_x: _Optional[float] = ..., min_y: _Optional[float] = ..., max_x: _Optional[float] = ..., max_y: _Optional[float] = ...) -> None: ...

class Research(_message.Message):
    __slots__ = ["level", "player", "upgrade"]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    UPGRADE_FIELD_NUMBER: _ClassVar[int]
    level: int
    player: int
    upgrade: str
    def __init__(self, player: _Optional[int] = ..., upgrade: _Optional[str] = ..., level: _Optional[int] = ...) -> None: ...

class Seed(_message.Message):
    __slots__ = ["value"]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    value: int
    def __init__(self, value: _Optional[int] = ...) -> None: ...

class Set(_message.Message):
    __slots__ = ["hidden", "invisible", "invulnerable", "level", "life", "lifetime", "mana", "owner", "unit"]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    INVISIBLE_FIELD_NUMBER: _ClassVar[int]
    INVULNERABLE_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    LIFETIME_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    MANA_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    hidden: bool
    invisible: bool
    invulnerable: bool
    level: int
    life: float
    lifetime: float
    mana: float
    owner: int
    unit: int
    def __init__(self, unit: _Optional[int] = ..., life: _Optional[float] = ..., mana: _Optional[float] = ..., level: _Optional[int] = ..., owner: _Optional[int] = ..., hidden: bool = ..., invisible: bool = ..., invulnerable: bool = ..., lifetime: _Optional[float] = ...) -> None: ...

class SetTime(_message.Message):
    __slots__ = ["frozen", "hour"]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    HOUR_FIELD_NUMBER: _ClassVar[int]
    frozen: bool
    hour: float
    def __init__(self, hour: _Optional[float] = ..., frozen: bool = ...) -> None: ...

class Spawn(_message.Message):
    __slots__ = ["level", "life", "lifetime", "mana", "owner", "scenery", "type", "unit", "x", "y"]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    LIFETIME_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    MANA_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    SCENERY_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    level: int
    life: float
    lifetime: float
    mana: float
    owner: int
    scenery: bool
    type: str
    unit: int
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., type: _Optional[str] = ..., owner: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., level: _Optional[int] = ..., life: _Optional[float] = ..., mana: _Optional[float] = ..., scenery: bool = ..., lifetime: _Optional[float] = ...) -> None: ...

class Strike(_message.Message):
    __slots__ = ["damage", "target", "unit"]
    DAMAGE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    damage: float
    target: int
    unit: int
    def __init__(self, unit: _Optional[int] = ..., target: _Optional[int] = ..., damage: _Optional[float] = ...) -> None: ...

class Toggle(_message.Message):
    __slots__ = ["ability", "on", "unit"]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    ON_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    ability: str
    on: bool
    unit: int
    def __init__(self, unit: _Optional[int] = ..., ability: _Optional[str] = ..., on: bool = ...) -> None: ...

class UnitAbility(_message.Message):
    __slots__ = ["ability", "unit"]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    ability: str
    unit: int
    def __init__(self, unit: _Optional[int] = ..., ability: _Optional[str] = ...) -> None: ...

class UnitAt(_message.Message):
    __slots__ = ["unit", "x", "y"]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    unit: int
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class UnitItem(_message.Message):
    __slots__ = ["item", "unit"]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    item: str
    unit: int
    def __init__(self, unit: _Optional[int] = ..., item: _Optional[str] = ...) -> None: ...

class UnitRef(_message.Message):
    __slots__ = ["unit"]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    unit: int
    def __init__(self, unit: _Optional[int] = ...) -> None: ...

class UseItem(_message.Message):
    __slots__ = ["item", "target", "unit", "x", "y"]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    item: str
    target: int
    unit: int
    x: float
    y: float
    def __init__(self, unit: _Optional[int] = ..., item: _Optional[str] = ..., target: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...
