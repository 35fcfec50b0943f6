#include "tests/support/world/random_rules.hpp"

#include <utility>

#include "sim/rules/ability_table.hpp"
#include "sim/rules/corrections.hpp"
#include "sim/rules/passives.hpp"
#include "sim/rules/switches.hpp"
#include "sim/rules/upgrade_effects.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::test {
namespace {

constexpr std::array pinned_passives{"Arel"_id, "AIrm"_id, "AIml"_id, "AImm"_id, "AIde"_id, "AIab"_id,
                                     "Ambt"_id, "Avul"_id, "Agho"_id, "Apiv"_id, "Ashm"_id, "Ahid"_id};
constexpr std::array referenced_passives{"Aamk"_id, "AIas"_id,   "AIat"_id, "AIva"_id,
                                         "AIms"_id, blight_code, "AEev"_id};
constexpr std::size_t pinned_mask_words = 37;
constexpr std::uint64_t pinned_switch_choices = 32;
constexpr int buff_count = 6;

Art random_art(Random& random) {
    return {random.pick(std::array{"", "glow.mdl", "rune.mdl", "spark.mdl"}),
            random.pick(std::array{"origin", "origin", "chest"}), random.one_in(4) ? "hum" : ""};
}

Rank random_aura_rank(Random& random, std::span<const std::string> mask_words) {
    Rank rank;
    rank.area = Amount::whole(
        random.pick(std::array{0, 100, 300, 500, 500, 900, 900, 2500, 9000, 99'999, 5'000'000}));
    // Few values, so that ties are common.
    for (Amount& value : std::span(rank.data).first(aura_data_slots)) {
        value = Amount::millionths(random.pick(
            std::array{0, 0, 0, 10'000, 100'000, 100'000, -100'000, 333'333, -400'000, 2'000'000}));
    }
    for (int count = random.below(5); count != 0; --count) {
        rank.mask |= parse_words(random.pick(mask_words));
    }
    if (!random.one_in(3)) rank.mask |= parse_words("ground,air,friend");
    if (!random.one_in(5)) rank.buff = numbered_id('B', random.below(buff_count));
    return rank;
}

Ability random_ability(Random& random, int number, Rawcode code, std::span<const std::string> mask_words) {
    Ability ability{numbered_id('A', number), code, "", random.between(1, 3), {}, random_art(random)};
    ability.art.sound.clear();
    for (int level = 0; level < ability.levels; ++level) {
        Rank rank;
        rank.duration = random.amount(-1, 4);
        for (Amount& value : std::span(rank.data).first(aura_data_slots))
            value = random.one_in(3) ? zero : random.amount(-1, 4);
        if (code == "AIml"_id || code == "AImm"_id) rank.data[data_a] = random.amount(-300, 300);
        ability.ranks.push_back(find_family(code) != nullptr ? random_aura_rank(random, mask_words) : rank);
    }
    return ability;
}

UnitType random_type(Random& random, Rawcode id, const std::vector<Ability>& abilities) {
    UnitType type;
    type.id = id;
    type.life = random.amount(10, 600);
    type.life_regen = random.one_in(6) ? random.amount(-30, 0) : random.amount(0, 3);
    type.mana = random.one_in(2) ? zero : random.amount(1, 300);
    type.start_mana = random.amount(0, 200);
    type.mana_regen = random.amount(-1, 3);
    type.armor = random.amount(-3, 8);
    type.speed = random.one_in(8) ? zero : random.amount(80, 450);
    type.min_speed = random.one_in(4) ? random.amount(1, 200) : zero;
    type.max_speed = random.one_in(4) ? random.amount(300, 2000) : zero;
    for (Amount* attribute : {&type.strength, &type.agility, &type.intelligence}) {
        *attribute = Amount::whole(random.between(5, 25));
    }
    for (Amount* growth : {&type.strength_plus, &type.agility_plus, &type.intelligence_plus}) {
        *growth = random.amount(1, 3);
    }
    type.regen_type = static_cast<RegenType>(random.below(5));
    type.weapon = static_cast<Weapon>(random.below(3));
    type.traits =
        random.pick(std::array{trait::ground, trait::ground, trait::ground, trait::air, trait::structure,
                               trait::ward, trait::ground | trait::air, Traits{0}});
    for (const Traits extra : {trait::mechanical, trait::ancient, trait::sapper, trait::undead}) {
        type.traits |= random.one_in(4) ? extra : 0;
    }
    for (int count = random.below(3); count != 0; --count) {
        type.abilities.push_back(random.pick(abilities).id);
    }
    for (int count = 0; count < 8; ++count) type.hero_abilities.push_back(random.pick(abilities).id);
    return type;
}

Rank random_spell_rank(Random& random, std::span<const std::string> mask_words) {
    Rank rank = random_aura_rank(random, mask_words);
    if (!random.one_in(3))
        rank.mask = parse_words(random.pick(std::array{"", "friend", "enemy,neutral", "ground,notself"}));
    const auto sometimes = [&](int least, int most) {
        return random.one_in(3) ? zero : random.amount(least, most);
    };
    for (Amount& value : rank.data) value = random.one_in(2) ? sometimes(-1, 3) : sometimes(-5, 40);
    for (Amount* seconds : {&rank.duration, &rank.hero_duration, &rank.cooldown}) *seconds = sometimes(-1, 6);
    rank.cost = random.one_in(2) ? zero : sometimes(-2, 30);
    rank.range = Amount::whole(random.pick(std::array{0, 500, 2500, 99'999, 99'999}));
    rank.cast = sometimes(-1, 5);
    rank.unit = numbered_id('u', random.below(11));
    return rank;
}

void add_spells_and_pulses(Random& random, std::span<const std::string> mask_words, Repertoire repertoire,
                           std::vector<Ability>& abilities) {
    std::vector<Rawcode> codes(3, spellbook_code);
    for (const AbilityRow& row : ability_rows()) {
        if (repertoire == Repertoire::everything) codes.push_back(row.code);
    }
    for (const Rawcode code : reference_codes)
        codes.insert(codes.end(), code_has<part::Periodic>(code) ? 2 : 1, code);
    const auto total = static_cast<int>(abilities.size() + codes.size());
    for (const Rawcode code : codes) {
        Ability ability{
            numbered_id('A', static_cast<int>(abilities.size())), code, "", random.between(1, 2), {}, {}};
        while (std::ssize(ability.ranks) < ability.levels) {
            Rank& rank = ability.ranks.emplace_back(random_spell_rank(random, mask_words));
            if (code == "Atdg"_id)
                rank.data[data_b] = random.amount(-100, 900), rank.data[data_d] = random.amount(-100, 500);
            if (code_has<part::ChangeForm>(code)) rank.base_form = numbered_id('u', random.below(11));
            if (code_has<part::Sweep>(code)) ability.missile_speed = random.amount(-100, 2000);
            if (code != spellbook_code) continue;
            // Books often hold books, themselves included.
            const int first_book = total - static_cast<int>(codes.size());
            for (int count = random.below(7); count != 0; --count) {
                rank.holds.push_back(
                    numbered_id('A', random.one_in(3) ? first_book + random.below(3) : random.below(total)));
            }
        }
        abilities.push_back(std::move(ability));
    }
}

Upgrade random_upgrade(Random& random, Rawcode id, const std::vector<Ability>& abilities) {
    Upgrade upgrade{id, "", random.between(1, 3), {}};
    for (int count = random.below(3); count != 0; --count) {
        const Rawcode kind = random.pick(upgrade_effect_kinds()).code;
        const int scale = kind.bytes().back() == 'x' ? 100 : 1;
        upgrade.effects.push_back({kind, random.amount(-scale, 2 * scale), random.amount(-scale, scale),
                                   random.pick(abilities).id});
    }
    // These two seldom name an ability that is in use, so every upgrade has them.
    for (const Rawcode kind : {"rlev"_id, "raud"_id}) {
        upgrade.effects.push_back({kind, random.amount(-1, 2), random.amount(-1, 1),
                                   random.one_in(9) ? "Azzz"_id : random.pick(abilities).id});
    }
    return upgrade;
}

void add_research_and_charges(Random& random, Definitions& all) {
    all.constants.move_speed_bonuses_stack = random.one_in(2) ? one : zero;
    for (int number = 0; number < 16; ++number)
        all.upgrades.push_back(random_upgrade(random, numbered_id('R', number), all.abilities));
    for (UnitType& type : all.units) {
        type.armor_per_upgrade = random.amount(0, 3);
        type.collision = random.one_in(4) ? zero : random.amount(0, 200);
        type.has_both_weapons = type.weapon != Weapon::none && random.one_in(3);
        for (const Upgrade& upgrade : all.upgrades) {
            if (random.one_in(2)) type.upgrades.push_back(upgrade.id);
        }
    }
    std::vector<Rawcode> castable;
    for (Ability& ability : all.abilities) {
        if (random.one_in(6))
            ability.requirements.push_back({random.pick(all.upgrades).id, random.between(1, 2)});
        if (code_has<part::Cast>(ability.code)) castable.push_back(ability.id);
        if (ability.code == "Ambt"_id) ability.ranks.front().area = Amount::whole(900);
        if (ability.code == "AIms"_id) ability.ranks.front().data[data_a] = random.amount(-200, 200);
        if (ability.code == blight_code) ability.ranks.front().area = random.amount(-100, 700);
    }
    for (Item& item : all.items) {
        if (!random.one_in(4)) item.abilities.push_back(random.pick(castable));
        item.uses = random.below(3);
        item.perishable = random.one_in(2);
        item.is_powerup = random.one_in(5);
        item.ignores_cooldown = random.one_in(5);
        item.cooldown_group = random.one_in(3) ? Rawcode() : numbered_id('G', random.below(2));
    }
}

WeaponType random_weapon(Random& random) {
    const auto radius = [&] { return Amount::whole(random.pick(std::array{0, 100, 300, 900})); };
    WeaponType weapon{.range = radius(),
                      .cooldown = random.amount(-1, 3),
                      .damage_point = random.amount(-1, 2),
                      .dice = Amount::whole(random.below(4)),
                      .sides = Amount::whole(random.below(9)),
                      .damage_plus = random.amount(-5, 25),
                      .full_area = radius(),
                      .half_area = radius(),
                      .quarter_area = radius(),
                      .half_factor = random.one_in(2) ? zero : random.amount(0, 1),
                      .target_count = Amount::whole(random.below(5)),
                      .damage_loss = random.amount(0, 1),
                      .missile_speed = random.amount(-200, 1500)};
    weapon.attack = static_cast<AttackType>(random.below(attack_type_names.size()));
    weapon.delivery = static_cast<Delivery>(random.below(delivery_names.size()));
    for (Traits* mask : {&weapon.targets, &weapon.splash_targets})
        *mask = parse_words(random.pick(
            std::array{"", "ground,structure", "air", "ground,air,enemy", "nonhero,ward,ground"}));
    return weapon;
}

void add_weapons(Random& random, Definitions& all) {
    for (UnitType& type : all.units) {
        type.weapons = {random_weapon(random), random_weapon(random)};
        type.weapons_on = type.weapon == Weapon::none ? zero : Amount::whole(random.between(1, 3));
        type.acquire_range = random.amount(0, 1500);
        type.least_range = random.one_in(5) ? random.amount(0, 300) : zero;
        type.defense = static_cast<DefenseType>(random.below(defense_type_names.size()));
        type.primary = static_cast<Attribute>(type.is_hero() ? random.below(4) : 0);
        type.death_type = Amount::whole(random.below(4));
        type.is_tauren = random.one_in(2);
    }
    all.trees = {"Tree"_id};
}

}  // namespace

Rawcode numbered_id(char first, int number) {
    constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuv";
    const auto digit = [&](unsigned shift) {
        return digits[static_cast<std::size_t>(number) >> shift & 31U];
    };
    return Rawcode::from_bytes(std::string{first, digit(10), digit(5), digit(0)});
}

Switches switches_for(std::uint64_t choice) {
    Switches switches{(choice & 1U) != 0 ? 24 : 12, (choice & 2U) != 0 ? Stacking::buff : Stacking::family};
    for (std::size_t index = 0; index < switch_rows.size(); ++index) {
        if ((choice >> (2 + index) & 1U) != 0) switch_rows.at(index).turn_on(switches);
    }
    return switches;
}

std::shared_ptr<const Ruleset> random_rules(std::uint64_t seed, Repertoire repertoire) {
    const bool pinned = repertoire == Repertoire::pinned;
    Random random(seed);
    Definitions all;
    all.switches = switches_for(pinned ? seed % pinned_switch_choices : Random(~seed).next());
    if (pinned) all.corrections = uncorrected();
    // A quarter of the worlds have a random half of the corrections, as files of different ages do.
    for (const CorrectionRow& row : correction_rows) {
        if (!pinned && seed % 4 == 1 && random.one_in(2)) row.set_in(all.corrections, row.before);
    }
    if (!pinned) all.corrections.summon_decay = Amount::whole(static_cast<std::int64_t>(seed % 4));
    all.constants.day_length = random.pick(std::array{Amount::millionths(700'000), Amount::whole(9),
                                                      Amount::millionths(31'700'000), Amount::whole(480)});
    std::vector<std::string> mask_words = all_mask_words();
    if (pinned) mask_words.resize(pinned_mask_words);
    std::vector<Rawcode> codes(pinned_passives.begin(), pinned_passives.end());
    for (const Passive& passive : passives()) {
        const bool is_drawn = repertoire == Repertoire::everything
                                  ? find_ability_row(passive.code) == nullptr
                                  : !pinned && std::ranges::count(referenced_passives, passive.code) != 0;
        if (is_drawn && std::ranges::count(codes, passive.code) == 0) codes.push_back(passive.code);
    }
    const std::size_t passive_count = codes.size();
    const auto add_family = [&](const Family& family) {
        codes.insert(codes.end(), family.live ? 6 : 3, family.code);
    };
    if (pinned) {
        for (const Rawcode code : pinned_families) add_family(*find_family(code));
    } else {
        std::ranges::for_each(families(), add_family);
    }
    for (const Rawcode code : codes) {
        all.abilities.push_back(
            random_ability(random, static_cast<int>(all.abilities.size()), code, mask_words));
    }
    if (!pinned) add_spells_and_pulses(random, mask_words, repertoire, all.abilities);
    for (int number = 0; number < buff_count; ++number) {
        all.buffs.push_back({numbered_id('B', number), "", "icon.blp", random_art(random)});
    }
    for (const char first : {'H', 'u'}) {
        for (int number = 0; number < 10; ++number) {
            all.units.push_back(random_type(random, numbered_id(first, number), all.abilities));
        }
    }
    for (int number = 0; number < 8; ++number) {
        all.items.push_back({numbered_id('i', number),
                             "",
                             {random.pick(all.abilities).id, all.abilities[random.below(passive_count)].id}});
    }
    if (!pinned) add_research_and_charges(random, all);
    if (!pinned) add_weapons(random, all);
    all.scenery = {"Tree"_id};
    if (repertoire == Repertoire::everything) all.buffs.push_back({cold_buff, "", "", random_art(random)});
    std::ranges::sort(all.buffs, {}, &Buff::id);
    return repertoire == Repertoire::referenced ? only_referenced(std::move(all))
                                                : std::make_shared<const Ruleset>(std::move(all));
}

std::shared_ptr<const Ruleset> only_referenced(Definitions all) {
    for (Ability& ability : all.abilities) {
        const auto is_in = [&](const auto& codes) { return std::ranges::count(codes, ability.code) != 0; };
        if (find_family(ability.code) == nullptr && ability.code != spellbook_code &&
            !is_in(reference_codes) && !is_in(pinned_passives) && !is_in(referenced_passives))
            ability.ranks.clear();
    }
    for (Upgrade& upgrade : all.upgrades)
        std::erase_if(upgrade.effects, [](const UpgradeEffect& effect) { return effect.kind == "renw"_id; });
    return std::make_shared<const Ruleset>(std::move(all));
}

}  // namespace aurasim::test
