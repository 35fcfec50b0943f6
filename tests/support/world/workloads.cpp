#include "tests/support/world/workloads.hpp"

#include <utility>

#include "sim/rules/corrections.hpp"
#include "sim/rules/switches.hpp"
#include "tests/support/world/random_rules.hpp"

namespace aurasim::test {
namespace {

constexpr int type_count = 8;
constexpr int custom_groups = 300;
constexpr int map_wide_auras = 3;
constexpr std::size_t clump_size = 100;
constexpr std::uint32_t camp_enemies = 10;
constexpr int base_speed = 300;

const Family& pinned_family(int number) {
    return *find_family(pinned_families.at(static_cast<std::size_t>(number) % pinned_families.size()));
}

/// Like the game's own: Area 900, for friends, but fountains heal all and Slow is for enemies.
Ability stock_like_aura(int number, const Family& family) {
    const bool fountain = family.art == FamilyArt::recipient;
    const bool slow = family.code == "Aasl"_id;
    Ability ability{
        numbered_id('A', number), family.code, "", 3, {}, {"rune" + family.code.text(), "origin", ""}};
    for (std::int64_t level = 1; level <= ability.levels; ++level) {
        Rank& rank = ability.ranks.emplace_back();
        rank.area = Amount::whole(fountain ? 500 : 900);
        rank.data[data_a] = Amount::millionths((slow ? -100'000 : (fountain ? 10'000 : 100'000)) * level);
        rank.data[data_b] = Amount::millionths(slow ? 0 : 50'000 * level);
        rank.mask = parse_words(fountain ? "air,ground,organic,vuln,invu"
                                         : (slow ? "air,ground,enemy" : "air,ground,friend,self,vuln,invu"));
        rank.buff = numbered_id('B', number);
    }
    return ability;
}

constexpr std::array battle_buffs{"Ablo"_id, "Ainf"_id, "Arej"_id};
constexpr std::size_t battle_buff_ticks = 100;

/// A flame that burns `victims`, a heal, three timed buffs, and an upgrade for every type.
void add_battle_rules(Definitions& all, std::string_view victims) {
    const auto add = [&](Rawcode code, int area, std::int64_t a, std::int64_t b, std::size_t ticks) {
        Rank rank;
        rank.area = rank.range = Amount::whole(area);
        rank.duration = Amount::whole(static_cast<std::int64_t>(ticks)).per_tick();
        rank.data = {Amount::millionths(a), Amount::millionths(b)};
        rank.mask = parse_words(code == "ANpi"_id ? victims : "air,ground,friend");
        rank.buff = Rawcode::from_bytes("B" + code.bytes().substr(1));
        rank.cooldown = code == "Ahea"_id ? one : zero;
        all.abilities.push_back({code, code, "", 1, {rank}, {}});
        all.buffs.push_back({rank.buff, "", "icon.blp", {"spell.mdl", "origin", ""}});
    };
    add("ANpi"_id, 220, 100'000, 0, ticks_per_second);
    add("Ahea"_id, 250, 25'000'000, 0, 0);
    for (const Rawcode code : battle_buffs) add(code, 600, 400'000, 250'000, battle_buff_ticks);
    std::ranges::sort(all.abilities, {}, &Ability::id);
    std::ranges::sort(all.buffs, {}, &Buff::id);

    const Amount fifty = Amount::whole(50);
    all.upgrades = {{"Rall"_id,
                     "",
                     3,
                     {{"rhpx"_id, fifty, fifty, {}}, {"rhpr"_id, one, one, {}}, {"rarm"_id, {}, {}, {}}}}};
    for (UnitType& type : all.units) type.upgrades = {"Rall"_id}, type.armor_per_upgrade = one;
}

/// Half of the types strike in melee and half shoot. One of those has a splash.
void add_war_rules(Definitions& all) {
    all.corrections = {};
    for (UnitType& type : all.units) {
        const bool shoots = type.weapon == Weapon::ranged;
        type.weapons_on = one;
        type.acquire_range = Amount::whole(600);
        type.weapons[0] = {.range = Amount::whole(shoots ? 500 : 90),
                           .cooldown = Amount::millionths(shoots ? 1'500'000 : 1'350'000),
                           .damage_point = Amount::millionths(400'000),
                           .dice = one,
                           .sides = Amount::whole(4),
                           .damage_plus = Amount::whole(12),
                           .missile_speed = Amount::whole(900),
                           .delivery = shoots ? Delivery::missile : Delivery::normal,
                           .targets = parse_words("air,ground")};
    }
    WeaponType& splashing = all.units.back().weapons[0];
    splashing.delivery = Delivery::msplash;
    splashing.full_area = Amount::whole(50);
    splashing.splash_targets = parse_words("ground,enemy");
}

std::shared_ptr<const Ruleset> workload_rules(Shape shape) {
    const bool custom = shape == Shape::custom;
    Definitions all;
    all.corrections =
        uncorrected();  // The pinned hashes and the benchmarks compare these worlds across releases.
    all.switches.stacking = custom ? Stacking::buff : Stacking::family;
    if (shape == Shape::retail_armies) {
        all.corrections = {};
        turn_on_retail(all.switches);
    }
    all.constants.day_length = Amount::whole(20);  // So that any 200 ticks have a dusk and a dawn.
    const int aura_count = custom ? custom_groups : static_cast<int>(pinned_families.size());
    for (int number = 0; number < aura_count; ++number) {
        all.abilities.push_back(stock_like_aura(number, pinned_family(number)));
        all.buffs.push_back({numbered_id('B', number), "", "icon.blp", {"glow.mdl", "origin", ""}});
    }
    // A Devotion, an Unholy and a live Endurance that reach everyone.
    for (int number = 0; custom && number < map_wide_auras; ++number) {
        Ability& wide =
            all.abilities.emplace_back(stock_like_aura(aura_count + number, pinned_family(3 + number)));
        all.buffs.push_back({wide.ranks[0].buff, "", "icon.blp", {"glow.mdl", "origin", ""}});
        for (Rank& rank : wide.ranks) {
            rank.area = Amount::whole(9'999'999), rank.mask = parse_words("air,ground");
        }
    }
    Rank meld;
    meld.data[data_a] = Amount::millionths(1'500'000);
    all.abilities.push_back({"Ashm"_id, "Ashm"_id, "", 1, {meld}, {}});

    constexpr std::array<RegenType, type_count> gates{RegenType::always, RegenType::always, RegenType::always,
                                                      RegenType::always, RegenType::night,  RegenType::night,
                                                      RegenType::blight, RegenType::none};
    for (int number = 0; number < type_count; ++number) {
        UnitType& type = all.units.emplace_back();
        type.id = numbered_id('u', number);
        type.life = Amount::whole(400 + 60 * number);
        type.life_regen = Amount::millionths(500'000);
        type.mana = Amount::whole(number % 4 == 1 ? 200 : 0);
        type.mana_regen = Amount::millionths(number % 4 == 1 ? 670'000 : 0);
        type.armor = Amount::whole(2);
        type.speed = Amount::whole(base_speed);
        type.collision = Amount::whole(16 + 4 * number);
        type.regen_type = gates.at(static_cast<std::size_t>(number));
        type.weapon = number % 2 == 0 ? Weapon::melee : Weapon::ranged;
        type.traits = (number == 3 ? trait::air : trait::ground) |
                      (type.regen_type == RegenType::none ? trait::mechanical : 0);
        if (number == 5) type.abilities = {"Ashm"_id};
    }
    // A battle's flames also burn friends, so that they always have victims. They are too weak to kill.
    if (shape == Shape::battle) add_battle_rules(all, "ground");
    if (shape == Shape::camp) add_battle_rules(all, "enemy");
    if (shape == Shape::war) add_war_rules(all);
    return std::make_shared<const Ruleset>(std::move(all));
}

}  // namespace

Workload::Workload(Shape shape, std::size_t units, std::uint64_t seed)
    : shape_(shape), random_(seed), rules_(workload_rules(shape)), members_(units), orders_due_(1024) {}

Point Workload::near(Point centre, int radius) {
    for (;;) {
        const Point offset{random_.between(-radius * 1000, radius * 1000),
                           random_.between(-radius * 1000, radius * 1000)};
        if (distance_squared({}, offset) <= radius_squared(Amount::whole(radius))) {
            return {centre.x + offset.x, centre.y + offset.y};
        }
    }
}

void Workload::populate() {
    if (shape_ == Shape::crowd) return line_up();
    if (shape_ == Shape::camp) return pitch_camp();
    // 1,000 units to 12,288 x 12,288.
    const auto half_side = static_cast<int>(floor_sqrt(Wide{12'288} * 12'288 * members_.size() / 1000) * 500);
    Member clump;
    bool clump_walks = true;
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        if (index % clump_size == 0 || shape_ == Shape::melee) {
            if (shape_ != Shape::pile) {
                clump.home = {random_.between(-half_side, half_side), random_.between(-half_side, half_side)};
            }
            clump.owner =
                random_.below<std::uint8_t>(shape_ == Shape::pile || shape_ == Shape::melee ? 2 : 12);
            clump_walks = shape_ != Shape::calm || random_.one_in(100);
            if (shape_ != Shape::pile && index % (8 * clump_size) == 0) {
                commands_.emplace_back(command::Blight{clump.home, Amount::whole(700), true});
            }
        }
        members_[index] = clump;
        members_[index].walks = clump_walks && random_.below(100) < 30;
        if (shape_ == Shape::war && index / clump_size % 2 == 0)
            members_[index] = {
                0, clump.home, {}, static_cast<std::uint8_t>((clump.owner + index % 2) % 12), false, true};
        spawn(index);
        if (members_[index].fights)
            commands_.emplace_back(command::Attack{members_[index].id, 0, clump.home});
        if (shape_ == Shape::battle) arm(index);
        if (members_[index].walks) order(index);
    }
    for (int number = 0; shape_ == Shape::custom && number < map_wide_auras; ++number) {
        commands_.emplace_back(command::Spawn{++last_id_, numbered_id('u', 0)});
        commands_.emplace_back(command::AddAbility{last_id_, numbered_id('A', custom_groups + number)});
    }
}

void Workload::line_up() {
    const int endurance =
        static_cast<int>(std::ranges::find(pinned_families, "AOae"_id) - pinned_families.begin());
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        Member& member = members_[index] = {++last_id_, {}, next_goal(index), 0, true};
        commands_.emplace_back(command::Spawn{member.id, numbered_id('u', 0), member.owner, member.goal});
        if (index % 2 == 0)
            commands_.emplace_back(command::AddAbility{member.id, numbered_id('A', endurance)});
        order(index);
    }
}

void Workload::pitch_camp() {
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        const std::uint8_t owner = index < camp_enemies ? 1 : 0;
        Member& member = members_[index] = {++last_id_, {}, next_goal(index), owner, random_.below(100) < 30};
        commands_.emplace_back(command::Spawn{member.id, numbered_id('u', 0), member.owner, member.goal, 1,
                                              Amount::whole(random_.between(200, 400))});
        if (member.walks) order(index);
        if (index < camp_enemies) continue;
        const bool heals = random_.one_in(2);
        commands_.emplace_back(command::AddAbility{member.id, heals ? "Ahea"_id : "ANpi"_id});
        if (heals) commands_.emplace_back(command::Toggle{member.id, "Ahea"_id, true});
    }
}

Point Workload::next_goal(std::uint32_t index) {
    if (shape_ == Shape::camp) return near({}, 450);
    if (shape_ != Shape::crowd) return near(members_[index].home, shape_ == Shape::pile ? 450 : 1500);
    // Providers keep to one line, and the others to a line 905 away. A few of those stray into range.
    const int stray = index % 100 == 1 ? random_.between(0, 12'000) : 0;
    return {index % 2 == 0 ? 0 : 905'000 - stray, random_.between(-600'000, 600'000)};
}

void Workload::spawn(std::uint32_t index) {
    Member& member = members_[index];
    member.id = ++last_id_;
    member.goal = near(member.home, shape_ == Shape::pile ? 450 : 600);
    commands_.emplace_back(command::Spawn{member.id, numbered_id('u', random_.below(type_count)),
                                          member.owner, member.goal, 1,
                                          Amount::whole(random_.between(200, 400))});
    if (shape_ != Shape::pile && !random_.one_in(20)) return;
    const int aura =
        random_.below(shape_ == Shape::custom ? custom_groups : static_cast<int>(pinned_families.size()));
    commands_.emplace_back(command::AddAbility{member.id, numbered_id('A', aura), random_.between(1, 3)});
}

void Workload::order(std::uint32_t index) {
    Member& member = members_[index];
    const Point from = std::exchange(member.goal, next_goal(index));
    commands_.emplace_back(command::Move{member.id, member.goal});
    // The next order comes when it would arrive at its base speed, so some have arrived and some have not.
    const auto ticks = static_cast<std::size_t>(floor_sqrt(distance_squared(from, member.goal)) /
                                                (base_speed * game_unit / ticks_per_second));
    orders_due_[(tick_ + std::max<std::size_t>(ticks, 1)) % orders_due_.size()].push_back(index);
}

void Workload::arm(std::uint32_t index) {
    const UnitId id = members_[index].id;
    if (index % 5 == 0)
        commands_.emplace_back(command::AddAbility{id, battle_buffs.at(index % battle_buffs.size())});
    // One flame and one autocast in each clump. Their ids differ in the last digit, so that every tick has
    // some.
    const std::size_t place = 1 + index / clump_size % 10;
    if (index % clump_size == place) commands_.emplace_back(command::AddAbility{id, "ANpi"_id});
    if (index % clump_size == place + 10) {
        commands_.emplace_back(command::AddAbility{id, "Ahea"_id});
        commands_.emplace_back(command::Toggle{id, "Ahea"_id, true});
    }
}

void Workload::fight() {
    // A fifth of the units can buff themselves, and each is under its buff for half of the time.
    constexpr std::size_t round = 2 * battle_buff_ticks;
    for (std::size_t index = 5 * (tick_ % round); index < members_.size(); index += 5 * round) {
        commands_.emplace_back(
            command::Cast{members_[index].id, battle_buffs.at(index % battle_buffs.size())});
    }
    if (tick_ % ticks_per_second != 0) return;
    const auto second = static_cast<int>(tick_ / ticks_per_second);
    commands_.emplace_back(command::Research{second % 12, "Rall"_id, 1 + second / 12 % 3});
}

const std::vector<Command>& Workload::next_tick() {
    if (tick_ == 1) commands_ = std::vector<Command>();
    commands_.clear();
    if (tick_ == 0) populate();
    for (const UnitId id : dead_) {
        const Member& member = members_[id - 1];
        commands_.emplace_back(command::Revive{id});
        if (!member.fights) continue;
        commands_.emplace_back(command::Place{id, near(member.home, 900)});
        commands_.emplace_back(command::Attack{id, 0, member.home});
    }
    dead_.clear();
    for (const std::uint32_t index : std::exchange(orders_due_[tick_ % orders_due_.size()], {})) order(index);
    for (std::size_t hit = 0; shape_ != Shape::war && hit < members_.size() / 200; ++hit) {
        commands_.emplace_back(command::Damage{members_[random_.below(members_.size())].id,
                                               Amount::whole(random_.between(1, 3))});
    }
    for (std::size_t turn = 0; shape_ == Shape::churn && turn < members_.size() / 100; ++turn) {
        const auto index = static_cast<std::uint32_t>(random_.below(members_.size()));
        commands_.emplace_back(command::Remove{members_[index].id});
        spawn(index);
        if (members_[index].walks) {
            commands_.emplace_back(
                command::Move{members_[index].id, members_[index].goal = near(members_[index].home, 1500)});
        }
    }
    if (shape_ == Shape::battle) fight();
    // The enemies are kept alive, so that the flames always have victims.
    for (std::uint32_t index = 0; shape_ == Shape::camp && index < camp_enemies; ++index)
        commands_.emplace_back(command::Set{.unit = members_[index].id, .life = Amount::whole(400)});
    ++tick_;
    return commands_;
}

void Workload::see(std::span<const Event> events) {
    if (shape_ != Shape::war) return;
    for (const Event& happened : events) {
        if (const auto* death = std::get_if<event::UnitDeath>(&happened)) dead_.push_back(death->unit);
    }
}

}  // namespace aurasim::test
