#include "sim/rules/ability_table.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

namespace aurasim {
namespace part {
namespace {

// Each row is a code, a name, a trigger, a selector and a list of outcomes. A default buff and a kind of
// damage may follow. A to I stand for DataA to DataI.
// clang-format off
using Rows = std::vector<AbilityRow>;
using enum Stat;
using enum Side;
using Centre = Circle::Centre;
using Id = GiveBuff::Id;
using Stage = OnBlow::Stage;

constexpr Cast needed{.only_in_need = true};
constexpr Cast channel{.channel = true};
constexpr Number yes = constant(one);
constexpr Circle foes_around{Centre::caster, foes};
constexpr Circle other_foes{.side = foes, .others_only = true};

GiveBuff stun() { return {.statuses = status::stunned}; }
GiveBuff cold() { return {.statuses = status::cold, .id = Id::cold}; }

Rows timed_buffs() {
    const GiveBuff purged{{{move_speed, -yes, A}, {attack_speed, -yes, B}}};
    return {
        {"Ablo"_id, "Bloodlust", Cast{}, Target{}, {GiveBuff{{{attack_speed, A}, {move_speed, B}}}}},
        {"Aslo"_id, "Slow", Cast{}, Target{}, {GiveBuff{{{move_speed, -A}, {attack_speed, -B}}}}},
        {"Acri"_id, "Cripple", Cast{}, Target{}, {GiveBuff{{{move_speed, -A}, {attack_speed, -B}, {damage_bonus, -C}}}}},
        {"Ainf"_id, "Inner Fire", Cast{}, Target{}, {GiveBuff{{{damage_bonus, A}, {armor, B}, {life_regen, D}}}}},
        {"Afae"_id, "Faerie Fire", Cast{}, Target{}, {GiveBuff{{{armor, -A}}}}},
        {"Auhf"_id, "Unholy Frenzy", Cast{}, Target{},
            {GiveBuff{.stats = {{attack_speed, A}}, .damage = B, .from_the_start = true, .is_direct = true}}},
        {"Aroa"_id, "Roar", Cast{}, Around{}, {GiveBuff{{{damage_bonus, A}, {armor, B}, {life_regen, C}, {mana_regen, D}}}}},
        {"ANht"_id, "Howl of Terror", Cast{}, foes_around,
            {GiveBuff{{{damage_bonus, -A}, {armor, -B}, {life_regen, -C}, {mana_regen, -D}}}}, "BNht"_id},
        {"Acrs"_id, "Curse", Cast{}, Target{}, {GiveBuff{{{miss_chance, A}}}}, "Bcrs"_id},
        {"Absk"_id, "Berserk", Cast{}, Self{}, {GiveBuff{{{move_speed, A}, {attack_speed, B}, {damage_taken, C}}}},
            "Bbsk"_id, DamageKind::physical},
        {"AIpv"_id, "Vampiric Potion", Cast{}, Self{}, {GiveBuff{{{damage_flat, A}, {lifesteal, B}}}}, "BIpv"_id},
        {"AIda"_id, "Scroll of Protection", Cast{}, Around{}, {Restore{B, C}, GiveBuff{{{armor, A}}}}, "Bdef"_id},
        {"AIsa"_id, "Scroll of Speed", Cast{}, Around{}, {GiveBuff{{{move_speed, A}}}}, "Bspe"_id},
        {"AUfu"_id, "Frost Armor", Cast{}, Target{},
            {GiveBuff{.stats = {{armor, B}}, .statuses = status::retaliates, .seconds = A}, WhenStruck{{cold()}}}, "BUfa"_id},
        {"AHav"_id, "Avatar", Cast{}, Self{},
            {GiveBuff{.stats = {{armor, A}, {extra_life, B}, {damage_flat, C}}, .statuses = status::immune, .seconds = Dur}}},
        {"AHds"_id, "Divine Shield", Cast{}, Self{}, {GiveBuff{.statuses = status::invulnerable | status::immune}}, "BHds"_id},
        {"AIvu"_id, "Potion of Invulnerability", Cast{}, Self{}, {GiveBuff{.statuses = status::invulnerable}}, "Bvul"_id},
        {"ANms"_id, "Mana Shield", Switched{}, Self{},
            {GiveBuff{.statuses = status::shielded, .until = GiveBuff::Until::switched_off}}, "BNms"_id},
        {"AOwk"_id, "Wind Walk", Cast{}, Self{},
            {GiveBuff{.stats = {{move_speed, B}, {ambush, C}}, .statuses = status::ends_on_action, .invisible_after = A,
                      .sure_hit = D, .resists_dispel = true}}, "BOwk"_id},
        {"Aivs"_id, "Invisibility", Cast{}, Target{},
            {GiveBuff{.statuses = status::ends_on_action, .invisible_after = A}}, "Binv"_id},
        {"Aens"_id, "Ensnare", Cast{}, Target{}, {GiveBuff{.statuses = status::held | status::grounded, .id = Id::by_flight}},
            "Bena"_id, DamageKind::physical},
        {"AUsl"_id, "Sleep", Cast{}, Target{},
            {GiveBuff{.statuses = status::stunned | status::asleep, .fragile = yes},
             GiveBuff{.statuses = status::invulnerable | status::asleep, .id = Id::none, .seconds = A}}, "BUsl"_id},
        {"Aprg"_id, "Purge", Cast{}, Target{},
            {Dispel{C}, TakeMana{F},
             If{foes, Sort::any, {GiveBuff{.statuses = status::held, .id = Id::none, .seconds = D, .hero_seconds = E}, purged}}},
            "Bprg"_id},
        {"Adis"_id, "Dispel Magic", Cast{}, Circle{.side = all}, {Dispel{B}, TakeMana{A}}},
        {"AIdi"_id, "Item Dispel", Cast{}, Circle{.side = all}, {Dispel{B}, TakeMana{A}}},
        {"Aadm"_id, "Abolish Magic", Cast{}, Target{}, {Dispel{.damage = B, .by_side = C}, TakeMana{A}}},
        {"Advm"_id, "Devour Magic", Cast{}, Circle{},
            {Dispel{.damage = E, .life_a_unit = A, .mana_a_unit = B, .life_a_buff = C, .mana_a_buff = D, .only_foes_yield = F}}},
    };
}

Rows life_and_mana() {
    const Cast heal{.only_in_need = true, .autocasts = true, .autocasts_by_share = true};
    const Cast statue{.paid_targets = E, .autocasts = true};
    const Gain attributes{.agility = A, .intelligence = B, .strength = C};
    const TakeMana siphon{.amount = B, .keeps = TakeMana::Keeps::all};
    return {
        {"Arej"_id, "Rejuvenation", Cast{}, Target{.around_if = D}, {GiveBuff{.life = A, .mana = B, .fragile = E}}},
        {"AIrg"_id, "Item Regeneration", Cast{}, Target{.around_if = D},
            {GiveBuff{.id = Id::by_pool, .life = A, .mana = B, .fragile = E}}},
        {"AIhe"_id, "Item Healing", needed, Around{}, {Restore{.life = A}}},
        {"AIha"_id, "Item Area Healing", needed, Around{}, {Restore{.life = A}}},
        {"AIma"_id, "Item Mana", needed, Around{}, {Restore{.mana = A}}},
        {"AImr"_id, "Item Area Mana", needed, Around{}, {Restore{.mana = A}}},
        {"AIre"_id, "Item Restoration", needed, Around{}, {Restore{.life = A, .mana = B}}},
        {"AIra"_id, "Item Area Restoration", needed, Around{}, {Restore{.life = A, .mana = B}}},
        {"Ahwd"_id, "Healing Ward", Cast{}, Spot{}, {Summon{}}},
        {"Ahea"_id, "Heal", heal, Target{}, {Restore{.life = A}}},
        {"Anhe"_id, "Heal", heal, Target{}, {Restore{.life = A}}},
        {"Ambt"_id, "Moon Well", Cast{.range = Area, .autocasts = true, .autocast_above = C}, Target{.not_caster = true},
            {Transfer{.life_price = B, .mana_price = A}}},
        {"Arpl"_id, "Essence of Blight", statue, Neediest{CastColumn}, {Restore{.life = A}, GiveBuff{}}},
        {"Arpm"_id, "Spirit Touch", statue, Neediest{CastColumn}, {Restore{.mana = B}, GiveBuff{}}},
        {"Arpb"_id, "Replenish", statue, Neediest{CastColumn}, {Restore{.life = A, .mana = B}, GiveBuff{}}},
        {"AHhb"_id, "Holy Light", needed, Target{.side = all},
            {If{friends, Sort::not_undead, {Restore{A}}}, If{foes, Sort::undead, {Damage{A / 2}}}}},
        {"AUdc"_id, "Death Coil", needed, Target{.side = all},
            {If{friends, Sort::undead, {Restore{A}}}, If{foes, Sort::not_undead, {Damage{A / 2}}}}},
        {"AUdp"_id, "Death Pact", Cast{}, Target{.not_caster = true, .side = own}, {Sacrifice{A, B, C, D}}, {},
            DamageKind::magic, trait::undead},
        {"AUdr"_id, "Dark Ritual", Cast{}, Target{.not_caster = true, .side = own}, {Sacrifice{A, B, C, D}}, {},
            DamageKind::magic, trait::undead},
        {"AOhw"_id, "Healing Wave", needed, Target{}, {Chain{friends, B, C, {Restore{A}}}}},
        {"ANhs"_id, "Healing Spray", channel, Spot{}, {Repeat{{.every = B, .count = F}, Circle{}, {Restore{.life = A, .cap = D}}}}},
        {"AEtq"_id, "Tranquility", channel, Self{},
            {Repeat{{.every = B, .until = Dur}, Circle{Centre::caster}, {Restore{.life = A, .on_structures = C}}}}},
        {"Acan"_id, "Cannibalize", Cast{.only_in_need = true, .channel = true}, Corpses{},
            {Also{Self{}, {GiveBuff{.stats = {{life_regen, A}}, .statuses = status::channelled,
                                    .until = GiveBuff::Until::life_is_full, .seconds = Dur, .most_life = B}}}, Consume{}}},
        {"Aeat"_id, "Eat Tree", Cast{}, Tree{}, {Also{Self{}, {GiveBuff{.life = C}}}, Consume{}}, "Beat"_id},
        {"ANsa"_id, "Staff of Sanctuary", Cast{}, Target{},
            {GiveBuff{.stats = {{.stat = life_regen, .amount = E, .delay = C, .hero_delay = B}}, .statuses = status::stunned,
                      .until = GiveBuff::Until::life_is_full}}, "BNsa"_id},
        {"AHdr"_id, "Life Drain", Cast{.only_in_need = true, .channel = true}, Target{.not_caster = true, .side = all},
            {Repeat{{.every = C, .until = Dur, .leash = Area}, Target{},
                    {If{foes, Sort::any, {Damage{.amount = A, .heals_caster = true}, siphon}},
                     If{friends, Sort::any, {Donate{D, E}}}}}}},
        {"Aabs"_id, "Absorb Mana", needed, Target{.not_caster = true}, {TakeMana{.amount = B, .keeps = TakeMana::Keeps::what_it_lacks}}},
        {"Aste"_id, "Mana Steal", needed, Target{.not_caster = true}, {TakeMana{.amount = A, .keeps = TakeMana::Keeps::what_it_lacks}}},
        {"AEmb"_id, "Mana Burn", needed, Target{}, {TakeMana{.amount = A, .damage = yes}}},
        {"AImi"_id, "Manual of Health", Cast{}, Self{}, {Gain{.life = A}}},
        {"AIsm"_id, "Tome of Strength", Cast{}, Self{}, {attributes}, {}, DamageKind::magic, trait::hero},
        {"AIam"_id, "Tome of Agility", Cast{}, Self{}, {attributes}, {}, DamageKind::magic, trait::hero},
        {"AIim"_id, "Tome of Intelligence", Cast{}, Self{}, {attributes}, {}, DamageKind::magic, trait::hero},
        {"AIxm"_id, "Tome of Knowledge", Cast{}, Self{}, {attributes}, {}, DamageKind::magic, trait::hero},
    };
}

Rows revivals_and_forms() {
    const Corpses best_friends{.count = A, .radius = Area, .side = friends, .best_first = true};
    const Outcomes form{ChangeForm{}, GiveBuff{.statuses = status::transformed, .seconds = HeroDur}};
    return {
        {"AOre"_id, "Reincarnation", OnDeath{A}, Self{}, {Revive{.mana_share = yes}}},
        {"ACrn"_id, "Reincarnation", OnDeath{A}, Self{}, {Revive{.mana_share = yes}}},
        {"AIrc"_id, "Ankh of Reincarnation", OnDeath{.delay = A, .is_spent = true}, Self{}, {Revive{.life = B, .mana = C}}},
        {"AHre"_id, "Resurrection", Cast{}, best_friends, {Revive{}}},
        {"AIrs"_id, "Item Resurrection", Cast{}, best_friends, {Revive{}}},
        {"Aast"_id, "Ancestral Spirit", Cast{}, Corpses{.side = own, .sort = Sort::tauren}, {Revive{A, B}}},
        // passives.cpp has what some of these give while the unit is in the form.
        {"Abrf"_id, "Bear Form", Cast{}, Self{}, form},
        {"Arav"_id, "Storm Crow Form", Cast{}, Self{}, form},
        {"Abur"_id, "Burrow", Cast{}, Self{}, form},
        {"Astn"_id, "Stone Form", Cast{}, Self{}, form},
        {"ANcr"_id, "Chemical Rage", Cast{}, Self{}, form, "BNcr"_id},
        {"AEme"_id, "Metamorphosis", Cast{}, Self{}, form, "BEme"_id},
    };
}

Rows damage_spells() {
    const Outcomes bolt{Damage{A}, stun()};
    const Outcomes clap{Damage{A}, GiveBuff{{{move_speed, -C}, {attack_speed, -D}}}};
    const Outcomes rain{Repeat{{.every = CastColumn, .count = A, .first = constant(Amount::millionths(900'000))},
                               Circle{.side = all, .unmarked_only = true},
                               {Damage{.amount = B, .cap = F, .on_structures = D}, GiveBuff{.damage = E},
                                GiveBuff{.id = Id::mark, .seconds = CastColumn}}}};
    const Outcomes wave{Sweep{C, D, B, {Damage{A}}}};
    const auto flames = [](Waves waves, Number damage) {
        return Repeat{waves, Circle{.side = all}, {Damage{.amount = damage, .cap = F, .on_structures = E}}};
    };
    const auto acid = [](Number damage) {
        return GiveBuff{.stats = {{move_speed, -A}, {attack_speed, -B}, {armor, -C}}, .damage = damage, .every = F};
    };
    return {
        {"AHtb"_id, "Storm Bolt", Cast{}, Target{}, bolt, "BPSE"_id},
        {"ANfb"_id, "Firebolt", Cast{}, Target{}, bolt, "BPSE"_id},
        {"ACtb"_id, "Hurl Boulder", Cast{}, Target{}, bolt, "BPSE"_id},
        {"AOws"_id, "War Stomp", Cast{}, foes_around, bolt, "BPSE"_id},
        {"AHtc"_id, "Thunder Clap", Cast{}, foes_around, clap, "BHtc"_id},
        {"ACtc"_id, "Slam", Cast{}, foes_around, clap, "BCtc"_id},
        {"AUfn"_id, "Frost Nova", Cast{}, Target{}, {Damage{B}, Damage{A}, cold(), Also{other_foes, {Damage{A}, cold()}}}, cold_buff},
        {"AOcl"_id, "Chain Lightning", Cast{}, Target{}, {Chain{foes, B, C, {Damage{A}}}}},
        {"AUcs"_id, "Carrion Swarm", Cast{}, Spot{}, wave},
        {"AOsh"_id, "Shockwave", Cast{}, Spot{}, wave},
        {"AHbz"_id, "Blizzard", channel, Spot{}, rain, "BHbd"_id},
        {"ANrf"_id, "Rain of Fire", channel, Spot{}, rain, "BNrd"_id},
        {"AHfs"_id, "Flame Strike", Cast{}, Spot{},
            {flames({.every = B, .until = HeroDur}, A), flames({.every = D, .until = Dur, .after = HeroDur}, C)}},
        {"AEsf"_id, "Starfall", channel, Self{},
            {Repeat{{.every = B, .until = Dur}, foes_around, {Damage{.amount = A, .on_structures = C}}}}},
        {"AUdd"_id, "Death and Decay", channel, Spot{},
            {Repeat{{.every = yes, .until = Dur}, Circle{.side = all}, {Damage{.amount = A, .of = Damage::Of::max_life, .on_structures = B}}}}},
        {"AOww"_id, "Bladestorm", Cast{}, Self{},
            {GiveBuff{.statuses = status::immune | status::disarmed, .seconds = Dur},
             Repeat{{.every = yes / 5, .while_buffed = true}, foes_around, {Damage{A / 5}}}}, "BOww"_id, DamageKind::physical},
        {"Alsh"_id, "Lightning Shield", Cast{}, Target{},
            {GiveBuff{}, Repeat{{.every = yes / 2, .from_the_start = true, .while_buffed = true},
                                Circle{.side = all, .others_only = true}, {Damage{A / 2}}}}, "Blsh"_id},
        {"AEsh"_id, "Shadow Strike", Cast{}, Target{},
            {Damage{E}, GiveBuff{.stats = {{.stat = move_speed, .amount = -B, .fade = D}, {.stat = attack_speed, .amount = -C, .fade = D}},
                                 .damage = A, .every = CastColumn, .spares_sleepers = true}}, "BEsh"_id},
        {"AEer"_id, "Entangling Roots", Cast{}, Target{},
            {GiveBuff{.statuses = status::held | status::disarmed, .damage = A, .from_the_start = true, .spares_sleepers = true}},
            "BEer"_id},
        {"ANab"_id, "Acid Bomb", Cast{}, Target{}, {acid(D), Also{other_foes, {acid(E)}}}, "BNab"_id},
    };
}

Rows riders() {
    const OnBlow lucky{.stage = Stage::multiply, .chance = A, .side = foes};
    const OnBlow orb{.is_orb = true};
    const GiveBuff poison{.stats = {{move_speed, -B}, {attack_speed, -C}}, .damage = A, .from_the_start = true,
                          .spares_sleepers = true, .poison_bits = D};
    return {
        {"AOcr"_id, "Critical Strike", lucky, Target{}, {Boost{B}, Damage{C}}},
        {"AHbh"_id, "Bash", lucky, Target{},
            {Boost{B}, Damage{C}, GiveBuff{.statuses = status::stunned, .reaches_the_immune = true}}, "BPSE"_id},
        {"Afbk"_id, "Feedback", OnBlow{Stage::add}, Target{},
            {If{by_mask, Sort::nonhero, {TakeMana{A, B}}}, If{by_mask, Sort::hero, {TakeMana{C, D}}},
             If{by_mask, Sort::summoned, {Boost{.added = E}}}}},
        {"AIfb"_id, "Orb of Fire", orb, other_foes, {Damage{A}}, {}, DamageKind::universal},
        {"AIob"_id, "Orb of Frost", orb, Target{}, {cold()}, cold_buff},
        {"AIcb"_id, "Orb of Corruption", orb, Target{}, {GiveBuff{{{armor, -B}}}}, "BIcb"_id},
        {"Aven"_id, "Envenomed Spears", OnBlow{}, Target{}, {poison}, "Bpoi"_id, DamageKind::poison},
        {"Aspo"_id, "Slow Poison", OnBlow{}, Target{}, {poison}, "Bspo"_id, DamageKind::poison},
        {"Afrb"_id, "Frost Breath", OnBlow{.on_splash = true}, Target{}, {cold()}, cold_buff},
        {"ANca"_id, "Cleaving Attack", OnBlow{.stage = Stage::follow, .melee_only = true}, other_foes,
            {Damage{.amount = A, .of = Damage::Of::blow}}, {}, DamageKind::physical},
        {"Awar"_id, "Pulverize", OnBlow{.stage = Stage::follow, .chance = A}, Circle{Centre::caster, foes, D},
            {Damage{B / 2, {{C, B}}}}, {}, DamageKind::physical},
    };
}

/// After its flame, a unit's pulses act in the order of these rows.
Rows pulses() {
    const Periodic flame{.period = Dur, .flame_strength = A};
    constexpr DamageKind direct = DamageKind::direct;
    return {
        {"ANpi"_id, "Permanent Immolation", flame, Victims{}, {Damage{A}}, {}, direct},
        {"Apig"_id, "Permanent Immolation", flame, Victims{}, {Damage{A}}, {}, direct},
        {"AIcf"_id, "Item Immolation", flame, Victims{}, {Damage{A}}, {}, direct},
        {"AEim"_id, "Immolation", Periodic{.period = Dur, .flame_strength = A, .upkeep = B, .reserve = C}, Victims{},
            {Damage{A}}, {}, direct},
        {"Atdg"_id, "Tornado", Periodic{}, Victims{}, {Damage{.amount = A, .rings = {{B, C}, {D, E}}}}, {}, direct},
        {"Aapl"_id, "Disease Cloud", Periodic{}, Victims{}, {GiveBuff{.seconds = A, .damage = B, .is_direct = true}},
            "Bapl"_id, DamageKind::magic, trait::not_undead},
        {"Apxf"_id, "Phoenix Fire", Periodic{Cool}, Nearest{}, {Damage{A}, GiveBuff{.damage = B}}, "Bpxf"_id},
    };
}
// clang-format on

Rows make_rows() {
    Rows rows;
    for (const Rows& some :
         {timed_buffs(), life_and_mana(), revivals_and_forms(), damage_spells(), riders(), pulses()})
        rows.insert(rows.end(), some.begin(), some.end());
    for (const AbilityRow& row : rows) {
        const bool is_twice = std::ranges::count(rows, row.code, &AbilityRow::code) > 1;
        const std::string_view fault = is_twice ? "the code has another row" : fault_of(row);
        if (!fault.empty())
            throw std::logic_error("the ability table's row " + row.code.text() +
                                   " is wrong: " + std::string(fault));
    }
    return rows;
}

}  // namespace
}  // namespace part

std::span<const AbilityRow> ability_rows() {
    static const std::vector<AbilityRow> rows = part::make_rows();
    return rows;
}

const AbilityRow* find_ability_row(Rawcode code) {
    static const auto by_code = [] {
        std::unordered_map<Rawcode, const AbilityRow*> index;
        for (const AbilityRow& row : ability_rows()) index[row.code] = &row;
        return index;
    }();
    const auto found = by_code.find(code);
    return found == by_code.end() ? nullptr : found->second;
}

}  // namespace aurasim
