// The JSON form of the messages in proto/aurasim/v1, as far as the viewer reads them.

/**
 * @typedef {{min_x: number, min_y: number, max_x: number, max_y: number}} Region
 * @typedef {{x: number, y: number}} Point
 * @typedef {{ability: string, rank: number}} AbilityRank
 * @typedef {{id: string, name: string}} Named
 * @typedef {{hour: number, day: boolean, frozen: boolean}} Clock
 * @typedef {{row: number, first: number, last: number}} BlightSpan
 * @typedef {{tick: number, frametime_ms: number, match: string, access: string, player: number, epoch: string,
 *   hides_unseen?: boolean, rules: string}} Welcome
 * @typedef {{match: string, tick: number, paused: boolean, step: boolean, speed: number, replay: boolean,
 *   first_tick: number, end_tick: number, units: number, failure?: string, notice?: string,
 *   recording?: string, recording_failure?: string, temporary?: boolean}} MatchStatus
 *
 * @typedef {{unit: number, type: string, owner: number, x: number, y: number, scenery: boolean,
 *   dead?: boolean, entered?: boolean}} UnitSpawn
 * @typedef {{unit: number, auras: AbilityRank[]}} Provider
 * @typedef {{effect: string, unit: number, family: string, role: string}} EffectSpawn
 * @typedef {{unit: number, family: string, buff: string}} BuffChange
 * @typedef {{source: number, unit: number, ability: string, amount: number, kind: string}} LifeEvent
 * @typedef {{unit_spawn?: UnitSpawn, unit_remove?: {unit: number, left?: boolean},
 *   unit_death?: {unit: number}, unit_revive?: {unit: number},
 *   unit_change?: {unit: number, owner: number, type?: string},
 *   cast?: {source: number, unit: number, ability: string}, hit?: LifeEvent, heal?: LifeEvent, prevent?: LifeEvent,
 *   effect_spawn?: EffectSpawn, effect_destroy?: {effect: string, unit: number},
 *   buff_add?: BuffChange, buff_remove?: BuffChange}} WorldEvent
 * @typedef {{unit_step: number[], changed: number[], numbers: string[]}} PackedTracks
 * @typedef {{packed?: PackedTracks, providers: Provider[], clock: Clock}} Tracks
 * @typedef {{tick: number, units: UnitSpawn[], buffs: BuffChange[], effects: EffectSpawn[], more: boolean,
 *   cause: string, epoch: string, tracks?: Tracks}} Snapshot
 * @typedef {{tick: number, events: WorldEvent[], tracks?: Tracks}} Frame
 *
 * @typedef {UnitSpawn & {alive: boolean, hidden: boolean, invisible: boolean, invulnerable: boolean, level: number,
 *   life: number, max_life: number, mana: number, max_mana: number, life_regen: number, mana_regen: number,
 *   armor: number, move_speed: number, attack_speed: number, damage_bonus: number, damage_flat: number,
 *   lifesteal: number, thorns: number, thorns_flat: number, abilities: AbilityRank[], goal?: Point,
 *   auras: (AbilityRank & {family: string, buff: string, provider: number})[], timed: TimedBuff[],
 *   items: string[], switched_on: string[], cooldowns: {ability: string, seconds_left: number}[],
 *   charges: {item: string, left: number}[], upgrades: {upgrade: string, level: number}[],
 *   lifetime_left?: number, statuses: string[], channel?: string, attack?: {target: number, goal?: Point},
 *   weapons: {least: number, most: number, range: number, cooldown: number, attack_type: string}[]}} UnitState
 * @typedef {{player: number, allies: number[], research: UnitState['upgrades'], handicap: number}} PlayerState
 * @typedef {{players: PlayerState[], script_ran: boolean, script_froze_clock: boolean,
 *   script_hid: number[]}} PlayerList
 * @typedef {{family: string, buff: string, ability: string, seconds_left: number, fragile: boolean,
 *   is_open_ended: boolean,
 *   life_regen: number, mana_regen: number, armor: number, move_speed: number, attack_speed: number,
 *   damage_bonus: number}} TimedBuff
 * @typedef {AbilityRank & {area: number, units: number[], count: number, beaten: number[],
 *   passed_over: {reason: string, units: number[], count: number}[]}} AuraReach
 * @typedef {{unit: number[], owner: number[], x: number[], y: number[], life: number[], max_life: number[],
 *   mana: number[], max_mana: number[], flags: number[]}} Observation
 * @typedef {{terms: {source: string, per_second: number, stopped_by: string}[],
 *   seconds_until_full?: number, seconds_until_empty?: number}} Regeneration
 * @typedef {{auras: (AbilityRank & {provider: number, provider_type: string, family: string, applies: boolean,
 *   reason: string})[], auras_left_out: number, notes: string[], life?: Regeneration, mana?: Regeneration,
 *   ignored: {provider: number, provider_type: string, ability: string, reason: string}[],
 *   ignored_left_out: number}} Explanation
 *
 * @typedef {Named & {hero: boolean, structure: boolean, skills: string[], abilities: string[]}} UnitType
 * @typedef {Named & {code: string, levels: number, simulated: boolean, castable: boolean, switchable: boolean,
 *   holds: string[], ranks: {area: number, gives: string, buff: string}[],
 *   active_ranks: {does: string, aim: string, cost: number, mask: string[]}[]}} Ability
 * @typedef {{players: number, day_hours: number, dawn: number, dusk: number, unit_types: UnitType[],
 *   abilities: Ability[], buffs: Named[], families: Named[], items: Named[],
 *   upgrades: (Named & {max_level: number})[], usable_items: {item: string, ability: string}[]}} Catalog
 */

/**
 * What a response may hold: one of these.
 * @typedef {object} Answers
 * @property {Welcome} welcome
 * @property {Snapshot} snapshot
 * @property {Frame} frame
 * @property {Frame} view_change
 * @property {{reason: string}} goodbye
 * @property {{tick: number, unit: number}} ok
 * @property {{code: string, message: string}} error
 * @property {MatchStatus} status
 * @property {{matches: MatchStatus[], replays: string[]}} match_list
 * @property {{lines: object[], complete: boolean, reason: string, save: string}} transcript
 * @property {UnitState} unit_state
 * @property {Explanation} explanation
 * @property {{units: UnitSpawn[], providers: Provider[], more: boolean}} unit_list
 * @property {{auras: AuraReach[]}} reach
 * @property {Observation} observation
 * @property {PlayerList} player_list
 * @property {Catalog} catalog
 * @property {{spans: BlightSpan[]}} blight_map
 */

/** @typedef {{id: number} & Partial<Answers>} Response */

export const PROTOCOL_VERSION = 1;
export const FLAG_HIDDEN = 1;
export const FLAG_INVISIBLE = 2;
export const FLAG_DEAD = 4;
export const BLIGHT_CELL = 128;
