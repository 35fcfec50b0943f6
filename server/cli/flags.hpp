#pragma once

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <charconv>

#include "server/cli/subcommands.hpp"
#include "server/output/quantities.hpp"
#include "sim/base/amount.hpp"
#include "sim/base/text.hpp"

namespace aurasim {

/// Decimal, and within a range. CLI11 alone would read 010 as eight, and let NaN through.
inline CLI::Validator number_within(double least, double most) {
    return {[=](std::string& text) {
                while (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9') {
                    text.erase(0, 1);
                }
                const auto value = Amount::parse(text);
                const bool fits = value && value->to_double() >= least && value->to_double() <= most &&
                                  std::strtod(text.c_str(), nullptr) <= most;
                return fits ? std::string()
                            : fmt::format("{} is not a number from {} to {}", quote(text), least, most);
            },
            ""};
}

/// An unset variable in a script must not quietly turn a journal or the tokens off.
inline CLI::Validator not_empty() {
    return {[](const std::string& text) { return text.empty() ? "its value is empty" : ""; }, ""};
}

/// Adds flags to one subcommand.
class Flags {
public:
    explicit Flags(CLI::App* command) : command_(command) {}

    CLI::Option* text(const char* name, std::string& value, const char* type, const char* help) {
        return command_->add_option(name, value, help)
            ->type_name(type)
            ->default_str(value)
            ->check(not_empty());
    }

    template <class Item>
    CLI::Option* list(const char* name, std::vector<Item>& values, const char* type, const char* help) {
        return command_->add_option(name, values, help)
            ->type_name(type)
            ->allow_extra_args(false)
            ->check(not_empty());
    }

    template <class Number>
    void number(const char* name, Number& value, double least, double most, const char* help) {
        command_->add_option(name, value, help)
            ->type_name("N")
            ->transform(number_within(least, most))
            ->default_str(fmt::format("{}", value));
    }

    template <class Number>
    CLI::Option* number(const char* name, std::optional<Number>& value, double least, double most,
                        const char* help) {
        return command_
            ->add_option_function<Number>(
                name, [&value](Number given) { value = given; }, help)
            ->type_name("N")
            ->transform(number_within(least, most));
    }

    void tick(const char* name, std::optional<Tick>& value, const char* help) {
        number(name, value, 0, limits::tick, help)->type_name("TICK");
    }

    CLI::Option* flag(const char* name, bool& value, const char* help) {
        return command_->add_flag(name, value, help);
    }
    void json(CommonOptions& common) {
        flag("--json", common.json, "Print JSON lines in place of text for people");
    }
    void threads(unsigned& count) {
        number("--threads", count, 1, limits::threads,
               "Split one large world over this many threads; results are the same");
    }

    void data(CommonOptions& common) {
        json(common);
        command_->option_defaults()->group("Game data");
        list("--data", common.data, "PATH",
             "An extracted folder, an MPQ or a game folder. Repeat it to layer; with none, the demo data");
        text("--map", common.map, "PATH",
             "A .w3m, a .w3x or a campaign (.w3n), as an archive or a folder, on top of the data");
        text("--chapter", common.chapter, "NAME", "Which map of a campaign, if it has several");
        flag("--no-script", common.no_script,
             "Start the map from the editor's placements, and do not run its script");
        text("--data-set", common.data_set, "root",
             "Use the top-level tables, whichever data set the map selects")
            ->check(CLI::IsMember({"root"}).description(""));
        text("--language", common.language, "CODE",
             "Which _locales folder gives names, such as deDE; otherwise English, or the first");
        list("--set", common.overrides, "ID.Column=VALUE",
             "Override one cell, such as AHad.Area1=700, or an editor's field, such as AHad.Had1:2=4");
        command_
            ->add_option_function<int>(
                "--players", [&common](int count) { common.players = count; },
                "Player slots; a map decides this itself")
            ->check(CLI::IsMember({"12", "24"}))
            ->type_name("N");
        command_
            ->add_option_function<std::string>(
                "--stacking", [&common](const std::string& by) { common.stacking = by; },
                "What does not stack")
            ->check(CLI::IsMember({"family", "buff"}))
            ->type_name("BY");
        for (std::size_t index = 0; index < switch_rows.size(); ++index) {
            const SwitchRow& row = switch_rows.at(index);
            command_->add_flag(fmt::format("--{}", row.name), common.switches_on.at(index),
                               std::string(row.help));
        }
        command_
            ->add_option_function<std::string>(
                "--seed",
                [&common](const std::string& text) {
                    const auto [end, error] =
                        std::from_chars(text.data(), text.data() + text.size(), common.seed.emplace());
                    if (error != std::errc() || end != text.data() + text.size())
                        throw CLI::ValidationError("--seed",
                                                   quote(text) + " is not a whole number from 0 to 2^64 - 1");
                },
                "Seeds all chance (0)")
            ->type_name("N");
        flag("--openrealm", common.openrealm, "Play by OpenRealm's rules, which is the default without --map")
            ->excludes("--retail");
    }

    void plot(PlotOptions& options, const char* help) {
        text("--plot", options.file, "FILE", help);
        std::vector<std::string> names;
        names.reserve(quantities.size());
        for (const Quantity& each : quantities) names.emplace_back(each.name);
        list("--plot-field", options.quantities, "NAME",
             "Draw this, such as life or armor; otherwise all that change. Repeatable")
            ->check(CLI::IsMember(names).description(""))
            ->delimiter(',')
            ->needs("--plot");
        list("--plot-unit", options.units, "ID",
             "Draw this unit; otherwise those that the scenario asks about. Repeatable")
            ->delimiter(',')
            ->needs("--plot");
    }

    void connection(ConnectOptions& options) {
        text("--connect", options.connect, "HOST:PORT", "The server");
        text("--match", options.match, "NAME", "A match other than the default one");
        text("--token-file", options.token_file, "FILE", "Holds the token; otherwise AURASIM_TOKEN does");
        flag("--tls", options.tls, "Connect with TLS");
        text("--tls-ca", options.tls_authority, "FILE", "Connect with TLS, and trust this PEM authority");
        flag("--allow-plaintext", options.allow_plaintext, "Send the token to another machine without TLS");
    }

    CLI::App* operator->() const { return command_; }

private:
    CLI::App* command_;
};

}  // namespace aurasim
