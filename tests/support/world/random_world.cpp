#include "tests/support/world/random_world.hpp"

#include <utility>

#include "sim/rules/passives.hpp"
#include "sim/rules/switches.hpp"

namespace aurasim::test {
namespace {

constexpr std::array pinned_passives{"Arel"_id, "AIrm"_id, "AIml"_id, "AImm"_id, "AIde"_id, "AIab"_id,
                                     "Ambt"_id, "Avul"_id, "Agho"_id, "Apiv"_id, "Ashm"_id, "Ahid"_id};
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
    for (Amount& value : rank.data) {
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
        for (Amount& value : rank.data) value = random.one_in(3) ? zero : random.amount(-1, 4);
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
    all.constants.day_length = random.pick(std::array{Amount::millionths(700'000), Amount::whole(9),
                                                      Amount::millionths(31'700'000), Amount::whole(480)});
    std::vector<std::string> mask_words = all_mask_words();
    if (pinned) mask_words.resize(pinned_mask_words);
    std::vector<Rawcode> codes(pinned_passives.begin(), pinned_passives.end());
    for (const Passive& passive : passives()) {
        if (!pinned && std::ranges::count(codes, passive.code) == 0) codes.push_back(passive.code);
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
    all.scenery = {"Tree"_id};
    return std::make_shared<const Ruleset>(std::move(all));
}

RandomCommands::RandomCommands(const Ruleset& rules, std::uint64_t seed, UnitId unit_count, int stretch)
    : rules_(rules),
      random_(seed ^ 0xC0FFEEU),
      unit_count_(unit_count),
      spread_(stretch * random_.pick(std::array{400, 1500, 1500, 5000})),
      busyness_(random_.pick(std::array{1, 3, 30})) {
    // Around the origin, where cells meet; somewhere; or at the world's corner.
    const int far = random_.pick(std::array{0, 123'456, 1'000'000 - spread_});
    centre_ = {far * 1000, -far * 1000};
    const Definitions& all = rules.definitions();
    const auto matters = [&](Rawcode id) { return !rules.ability(id)->ranks.empty(); };
    for (const Ability& each : all.abilities) {
        if (matters(each.id)) abilities_.insert(abilities_.end(), each.code == "AOae"_id ? 3 : 1, each.id);
    }
    for (const UnitType& type : all.units) {
        types_.insert(types_.end(), type.is_hero() || std::ranges::any_of(type.abilities, matters) ? 3 : 1,
                      type.id);
    }
    for (const Item& each : all.items) {
        if (std::ranges::any_of(each.abilities, matters)) items_.push_back(each.id);
    }
}

std::vector<Command> RandomCommands::next_tick() {
    std::vector<Command> commands;
    if (!std::exchange(started_, true)) {
        for (UnitId id = 1; id <= unit_count_; ++id) commands.emplace_back(spawn(id));
        for (UnitId count = 0; count < unit_count_ / 2; ++count) {
            commands.emplace_back(command::AddAbility{unit(), ability()});
        }
    }
    // Some seeds are calm, since what a tick may skip is only tried when little happens.
    if (!random_.one_in(busyness_)) return commands;
    for (UnitId count = 1 + random_.below(unit_count_ / 10 + 1); count != 0; --count) {
        commands.push_back(next());
    }
    return commands;
}

int RandomCommands::player() {
    return random_.one_in(3) ? random_.between(rules_.switches().players - 1, rules_.switches().slots())
                             : random_.below(3);
}

Point RandomCommands::point() {
    // Often on a lattice, so that distances meet Areas exactly.
    const int grain = random_.one_in(2) ? 100'000 : 1;
    const auto offset = [&] { return random_.between(-spread_ * 1000, spread_ * 1000) / grain * grain; };
    return {centre_.x + offset(), centre_.y + offset()};
}

Rawcode RandomCommands::ability() {
    return random_.one_in(40) ? "Azzz"_id : random_.pick(abilities_);
}

Rawcode RandomCommands::item() {
    return items_.empty() || random_.one_in(40) ? "izzz"_id : random_.pick(items_);
}

command::Spawn RandomCommands::spawn(UnitId id) {
    command::Spawn made{
        id, random_.one_in(30) ? random_.pick(std::array{"Tree"_id, "zzzz"_id}) : random_.pick(types_),
        player(), point()};
    if (random_.one_in(made.type.first() <= 'Z' ? 2 : 30)) made.level = random_.between(0, 12);
    if (random_.one_in(2)) made.life = random_.one_in(20) ? zero : random_.amount(-2, 500);
    if (random_.one_in(3)) made.mana = random_.amount(-2, 500);
    made.scenery = random_.one_in(40);
    if (const UnitType* type = rules_.unit(made.type); type != nullptr && !type->hero_abilities.empty()) {
        heroes_.push_back(made);
    }
    return made;
}

command::Set RandomCommands::set() {
    command::Set made{unit()};
    if (random_.one_in(4)) made.life = random_.one_in(6) ? zero : random_.amount(-2, 900);
    if (random_.one_in(4)) made.mana = random_.amount(-2, 400);
    if (random_.one_in(6)) made.level = random_.between(0, 12);
    if (random_.one_in(4)) made.owner = player();
    for (std::optional<bool>* flag : {&made.hidden, &made.invisible, &made.invulnerable}) {
        if (random_.one_in(3)) *flag = random_.one_in(4);
    }
    return made;
}

command::Learn RandomCommands::learn() {
    if (heroes_.empty() || random_.one_in(4)) return {unit(), ability()};
    const command::Spawn hero = random_.pick(heroes_);
    return {hero.unit, random_.pick(rules_.unit(hero.type)->hero_abilities)};
}

Command RandomCommands::next() {
    using namespace command;  // NOLINT(google-build-using-namespace)
    switch (random_.below(36)) {
        case 0: return Remove{unit()};
        case 1:
        case 2:
        case 3: return spawn(random_.one_in(20) ? 0 : unit());
        case 4:
        case 5:
        case 6: return Revive{unit()};
        case 7: return Stop{unit()};
        case 8:
        case 9: return Place{unit(), point()};
        case 10:
        case 11:
        case 12: return set();
        case 13:
        case 14:
            return last_ability_ =
                       AddAbility{unit(), ability(), random_.one_in(2) ? 1 : random_.between(0, 4)};
        case 15: return RemoveAbility{unit(), ability()};
        case 16: return RemoveAbility{last_ability_.unit, last_ability_.ability};
        case 17:
        case 18: return learn();
        case 19: return last_item_ = AddItem{random_.one_in(2) ? unit() : last_item_.unit, item()};
        case 20: return RemoveItem{last_item_.unit, random_.one_in(2) ? last_item_.item : item()};
        case 21: return Damage{unit(), random_.amount(-5, 200)};
        case 22:
        case 23: return Strike{unit(), unit(), random_.amount(-5, 120)};
        case 24: return Ally{player(), player(), random_.one_in(2)};
        case 25: return SetTime{random_.amount(-1, 25), random_.one_in(5)};
        case 26: return Blight{point(), random_.amount(-20, 1200), !random_.one_in(3)};
        default: return Move{unit(), point()};
    }
}

}  // namespace aurasim::test
