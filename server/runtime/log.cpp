#include "server/runtime/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/limits.hpp"

namespace aurasim::log {
namespace {

struct State {
    std::shared_ptr<spdlog::details::thread_pool> writer;
    std::shared_ptr<spdlog::logger> logger;
    bool json = false;
};

State& state() {
    static State instance;
    return instance;
}

thread_local std::string* captured = nullptr;

/// Escapes text for a JSON string. printable() has already removed the control characters.
std::string within_json_string(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

void write(spdlog::level::level_enum level, std::string_view message) {
    if (captured != nullptr) {
        if (level >= spdlog::level::warn && captured->size() < limits::mebibyte)
            captured->append(printable(message)).append("\n");
        return;
    }
    if (!state().logger || !state().logger->should_log(level)) return;
    const std::string text = printable(message);
    state().logger->log(level, state().json ? within_json_string(text) : text);
}

}  // namespace

Capture::Capture(std::string& lines) : outer_(std::exchange(captured, &lines)) {}

Capture::~Capture() {
    captured = outer_;
}

void configure(const Settings& settings) {
    constexpr std::size_t queued_lines = 4096;
    finish();
    State& log = state();
    auto sink = std::make_shared<spdlog::sinks::stderr_sink_mt>();
    if (settings.for_server) {
        log.writer = std::make_shared<spdlog::details::thread_pool>(queued_lines, 1);
        log.logger = std::make_shared<spdlog::async_logger>("aurasim", sink, log.writer,
                                                            spdlog::async_overflow_policy::overrun_oldest);
    } else {
        log.logger = std::make_shared<spdlog::logger>("aurasim", sink);
    }
    log.json = settings.json;
    const char* plain = settings.for_server ? "%Y-%m-%dT%H:%M:%S.%eZ %l: %v" : "%l: %v";
    log.logger->set_pattern(
        log.json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":"%v"})" : plain,
        spdlog::pattern_time_type::utc);
    log.logger->set_level(spdlog::level::from_str(std::string(settings.level)));
}

void finish() {
    // The writer's thread ends first, so that it is done with the logger before the logger goes.
    state().writer.reset();
    state().logger.reset();
}

void debug(std::string_view message) {
    write(spdlog::level::debug, message);
}

void info(std::string_view message) {
    write(spdlog::level::info, message);
}

void warning(std::string_view message) {
    write(spdlog::level::warn, message);
}

void error(std::string_view message) {
    write(spdlog::level::err, message);
}

}  // namespace aurasim::log
