#pragma once

#include <cstddef>
#include <cstdint>

/// Every bound on input. docs/limits.md lists them for users.
namespace aurasim::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

// The world
inline constexpr std::int64_t coordinate = 1'000'000;
inline constexpr std::int64_t amount = 4'000'000'000;
inline constexpr std::uint32_t tick = 4'000'000'000;
inline constexpr std::size_t units = 4'000'000;
inline constexpr int level = 100'000;
inline constexpr std::size_t items_carried = 6;
inline constexpr std::size_t explained_auras = 200;
inline constexpr std::int64_t ignored_within = 2000;
inline constexpr std::size_t listed_units = 10'000;
inline constexpr std::int64_t rolled_dice = 64;    ///< More dice are not rolled one by one.
inline constexpr std::size_t poison_stacks = 256;  ///< Attackers whose poison adds on one unit.
inline constexpr int flight_seconds = 60;
inline constexpr unsigned threads = 64;

// Game data and maps
inline constexpr int ranks = 1000;
inline constexpr int upgrade_levels = 1'000'000;
inline constexpr int aura_upgrade_levels = 1000;
inline constexpr int item_uses = 1'000'000;
inline constexpr std::size_t abilities_in_a_book = 10'000;
inline constexpr std::size_t ranks_in_all = 250'000;
inline constexpr std::size_t data_file_bytes = 64 * mebibyte;
inline constexpr std::size_t data_bytes_in_all = 256 * mebibyte;
inline constexpr std::size_t chapter_bytes = 512 * mebibyte;
inline constexpr std::size_t campaign_bytes_searched = 1024 * mebibyte;
inline constexpr std::size_t archive_entries = 1'048'576;
inline constexpr std::size_t archive_header_offset = 128 * mebibyte;
inline constexpr std::size_t false_archive_headers = 16;
inline constexpr std::size_t listed_members = 100'000;
inline constexpr std::size_t table_cells = 4'000'000;
inline constexpr std::size_t profile_entries = 2'000'000;
inline constexpr std::size_t map_records = 1'000'000;
inline constexpr std::size_t text_bytes = 1024;
inline constexpr std::size_t list_items = 256;
inline constexpr std::size_t warnings = 200;

// Saves that travel over the protocol
inline constexpr std::size_t save_piece_bytes = 4 * mebibyte;
inline constexpr std::size_t imported_save_bytes = 1024 * mebibyte;

// Many worlds in one call
inline constexpr std::size_t batched_worlds = 1'000'000;
inline constexpr std::size_t batched_units = 20'000'000;  ///< Of all those worlds together.

// Map scripts
inline constexpr std::uint64_t script_instructions = 200'000'000;
inline constexpr std::uint64_t thread_instructions = 3'000'000;  ///< In JASS.
inline constexpr int nested_threads = 200;
inline constexpr int script_calls = 1000;   ///< Within one another.
inline constexpr int script_nesting = 500;  ///< Of blocks and brackets.
inline constexpr std::size_t script_handles = 2'000'000;
inline constexpr std::size_t script_units = 200'000;
inline constexpr std::size_t script_memory_bytes = 512 * mebibyte;
inline constexpr std::size_t script_errors = 100;  ///< That are listed.
inline constexpr int timer_expiries = 100;         ///< Of one timer.

// Scenarios, settings, recordings and the wire
inline constexpr std::size_t scenario_bytes = 1024 * mebibyte;
inline constexpr std::size_t scenario_line_bytes = 64 * kibibyte;
inline constexpr int scenario_nesting = 8;
inline constexpr std::size_t sweep_values = 1000;
inline constexpr std::uint64_t sweep_ticks = 100'000'000;  ///< Of all its runs together.
inline constexpr std::size_t sweep_rows = 200'000;
inline constexpr std::uint32_t fight_trials = 10'000'000;
inline constexpr int army_units = 1'000'000;  ///< Of an army that is given in words.
inline constexpr std::size_t config_bytes = mebibyte;
inline constexpr std::ptrdiff_t config_line_dots = 500;
inline constexpr std::size_t record_block_bytes = 64 * mebibyte;
inline constexpr std::size_t unwritten_bytes = 1024 * mebibyte;
inline constexpr std::size_t journal_log_bytes = 8 * mebibyte;
inline constexpr std::size_t frame_bytes = 32 * mebibyte;
/// For a match, or two snapshots if that is more.
inline constexpr std::size_t snapshot_bytes = 32 * mebibyte;
inline constexpr std::size_t listed_blight_spans = 100'000;  ///< For an observer or a player.
inline constexpr std::size_t http_header_bytes = 64 * kibibyte;
inline constexpr std::size_t transcript_bytes = mebibyte;
inline constexpr std::size_t transcript_start_units = 20'000;  ///< In the save that a transcript keeps.
inline constexpr std::size_t viewed_units = 50'000;
inline constexpr std::size_t name_bytes = 64;
inline constexpr std::size_t shortest_token = 16;
/// What a token is charged, as World::work() counts.
inline constexpr std::uint64_t work_of_a_spell_target = 160;
/// So many commands of a batch count as one more request.
inline constexpr double commands_per_request = 100;
inline constexpr std::size_t snapshot_piece_entries = 2000;
inline constexpr long http_requests_per_peer = 64;
inline constexpr int unjoined_replay_seconds = 60;
inline constexpr int counted_tick_seconds = 2;  ///< A longer tick counts only this much towards --max-lag.
inline constexpr std::size_t resent_frame_events = 20'000;  ///< Or a share of the units, if that is more.
inline constexpr std::size_t units_per_resent_event = 4;
inline constexpr std::size_t kept_events = 100'000;  ///< Or some for each unit, if that is more.
inline constexpr std::size_t kept_events_per_unit = 3;
inline constexpr double saved_work_seconds = 0.2;  ///< A token can save up its rate of work for this long.
inline constexpr double least_speed = 0.01;
inline constexpr double most_speed = 10'000;
inline constexpr std::size_t request_bytes = 64 * kibibyte;
inline constexpr std::size_t player_batch_bytes = mebibyte;
inline constexpr std::size_t admin_batch_bytes = 8 * mebibyte;
inline constexpr int expected_buffs = 64;
inline constexpr std::size_t player_batch_commands = 5000;
inline constexpr std::size_t response_bytes = 1024 * mebibyte;
inline constexpr std::size_t queued_output_bytes = 4 * mebibyte;
inline constexpr std::uint32_t step_ticks = 1'000'000;

}  // namespace aurasim::limits
