#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <iostream>

#include "server/cli/clients/connect.hpp"
#include "server/cli/inputs.hpp"
#include "server/output/narrator.hpp"
#include "server/output/output.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/commands.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

std::string describe_status(const pb::MatchStatus& status) {
    std::string pace = status.step() ? "in step mode" : fmt::format("at speed {}", status.speed());
    if (status.replay()) {
        pace += fmt::format(", replaying ticks {} to {}", status.first_tick(), status.end_tick());
    }
    if (status.has_recording()) pace += ", recorded as " + status.recording();
    if (status.has_recording_failure())
        pace += ", but its recording has stopped: " + status.recording_failure();
    if (status.has_notice()) log::warning(status.notice());
    return fmt::format("match {} is before tick {}, {}{}; {}, {}", status.match(), status.tick(), pace,
                       status.paused() ? ", paused" : "", counted(status.units(), "unit"),
                       counted(status.clients(), "client"));
}

/// Parses `text` as a scenario line, or failing that as a request.
pb::Request read_request(std::string_view text, const std::string& place) {
    pb::Request request;
    pb::Line line;
    const std::string cause = parse_line(text, line);
    if (cause.empty()) {
        if (line.tick() != 0) {
            throw InputError(fmt::format(
                R"({}: the line is for tick {}, but a server takes each line at once. Leave the tick out and put {{"step": {{"ticks": N}}}} between the lines, or use serve --scenario)",
                place, line.tick()));
        }
        if (is_query(line)) {
            *request.mutable_query() = same_fields<pb::Query>(line);
        } else {
            *request.mutable_command() = same_fields<pb::Command>(line);
        }
        return request;
    }
    const std::string request_cause = from_json(text, request);
    if (request_cause.empty() && request.kind_case() != pb::Request::KIND_NOT_SET) return request;
    // Both parses failed. The error to report is from the one that recognised the first field.
    const bool not_a_line =
        cause.starts_with("unknown field") && cause.find("; there are tick") != std::string::npos;
    throw InputError(fmt::format(
        "{}: {}", place,
        not_a_line && request_cause.find("; there are id") == std::string::npos ? request_cause : cause));
}

class LineSender {
public:
    LineSender(const SendOptions& options, bool json) : client_(open_client(options)) {
        if (!json) narrator_.emplace(fetch_catalog(client_));
    }

    void send(const pb::Request& request) {
        const pb::Response response = client_.call(request);
        refused_ = refused_ || response.has_error() || response.has_expect_failed() ||
                   !response.batch_result().rejected().empty();
        narrator_ ? narrate(request, response) : write_output(to_json(response) + '\n');
        flush_output();
    }

    [[nodiscard]] bool was_refused() const { return refused_; }

private:
    void narrate(const pb::Request& request, const pb::Response& response) {
        if (response.has_error()) return print_line("refused: " + response.error().message());
        if (response.has_status()) return print_line(describe_status(response.status()));
        if (response.has_ok()) {
            const pb::Ok& ok = response.ok();
            if (request.has_close_match() || request.has_delete_save() || request.has_import_save() ||
                request.has_query())
                return print_line("ok");
            std::string text =
                fmt::format("ok, {} tick {}", request.has_command() ? "in" : "before", ok.tick());
            if (ok.unit() != 0) text += fmt::format(", unit #{}", ok.unit());
            if (ok.has_dealt()) text += fmt::format(", dealt {:.6g}", ok.dealt());
            if (ok.has_summoned()) text += fmt::format(", summoned unit #{}", ok.summoned());
            return print_line(text);
        }
        for (const pb::MatchStatus& status : response.match_list().matches()) {
            print_line(describe_status(status));
        }
        for (const std::string& save : response.match_list().saves()) print_line("save " + save);
        for (const std::string& replay : response.match_list().replays()) print_line("replay " + replay);
        if (response.has_batch_result()) narrate(response.batch_result());
        for (const pb::Line& line : response.transcript().lines()) write_output(to_json(line) + '\n');
        if (response.has_transcript() && !response.transcript().complete()) {
            log::warning(fmt::format(
                "the transcript is not the whole of the match: {}{}", response.transcript().reason(),
                response.transcript().save().empty()
                    ? ""
                    : ". With --json, `save` holds the world that it starts from, in base64"));
        }
        if (!request.has_query()) return;
        pb::Request ping;
        ping.mutable_ping();
        auto answer = same_fields<pb::Event>(response);
        answer.set_tick(client_.call(ping).ok().tick());
        for (const std::string& line : narrator_->narrate(answer)) print_line(line);
    }

    void narrate(const pb::BatchResult& result) {
        for (const pb::BatchResult::Rejected& each : result.rejected())
            print_line(fmt::format("refused, at index {}: {}", each.index(), each.reason()));
        print_line(fmt::format("ok, before tick {}{}{}", result.tick(),
                               result.spawned().empty() ? "" : ", spawned #",
                               fmt::join(result.spawned(), ", #")));
        if (!result.dealt().empty())
            print_line(fmt::format("the strikes dealt {:.6g}", fmt::join(result.dealt(), ", ")));
        if (!result.has_observation()) return;
        pb::Event answer;
        answer.set_tick(result.tick());
        *answer.mutable_observation() = result.observation();
        for (const std::string& line : narrator_->narrate(answer)) print_line(line);
    }

    Client client_;
    std::optional<Narrator> narrator_;
    bool refused_ = false;
};

void parse_text(const std::string& name, std::string bytes, std::vector<pb::Request>& requests) {
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty()) {
        throw InputError(fmt::format("{}: not a scenario: it is {}", name, kind));
    }
    const std::string text = decode_text_file(name, std::move(bytes));
    for (LineReader lines(text); lines.next();) {
        if (!is_skipped_line(lines.line())) {
            requests.push_back(read_request(lines.line(), fmt::format("{}:{}", name, lines.number())));
        }
    }
}

/// Each line is answered before the next is read, so that a script or a person can hold a conversation.
void send_interactively(LineSender& sender) {
    std::string text;
    for (std::uint32_t number = 1; std::getline(std::cin, text); ++number) {
        if (number == 1) text = decode_text_file("standard input", std::move(text));
        if (is_skipped_line(text)) continue;
        try {
            sender.send(read_request(text, fmt::format("standard input:{}", number)));
        } catch (const InputError& error) {
            if (isatty(STDIN_FILENO) == 0) throw;
            log::error(error.what());
        }
    }
}

}  // namespace

Exit send_lines(const CommonOptions& common, const SendOptions& options) {
    // Files are parsed whole before anything is sent. So is UTF-16 on standard input, which starts with 0xFE
    // or 0xFF and cannot be read line by line.
    std::vector<pb::Request> requests;
    const bool from_stdin = options.inputs.empty() || options.inputs == std::vector<std::string>{"-"};
    const bool interactive = from_stdin && std::cin.peek() < 0xFE;
    for (const std::string& input :
         from_stdin && !interactive ? std::vector<std::string>{"-"} : options.inputs) {
        if (trim(input).starts_with('{')) {
            parse_text("argument", input, requests);
        } else if (!interactive) {
            parse_text(input,
                       input == "-" ? read_stream(std::cin, "standard input", limits::scenario_bytes)
                                    : read_file(input, limits::scenario_bytes),
                       requests);
        }
    }
    LineSender sender(options, common.json);
    for (const pb::Request& request : requests) sender.send(request);
    if (interactive) send_interactively(sender);
    return sender.was_refused() ? Exit::with_findings : Exit::done;
}

}  // namespace aurasim
