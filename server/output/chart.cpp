#include "server/output/chart.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "server/output/text_table.hpp"
#include "sim/base/encoding.hpp"

namespace aurasim {
namespace {

/// The opening tag, before and after the page's size.
constexpr std::string_view svg_tag_start = R"(<svg xmlns="http://www.w3.org/2000/svg")";
constexpr std::string_view svg_tag_end =
    R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222" role="img">)";

constexpr double page_width = 800, plot_left = 84, plot_right = page_width - 28;
constexpr double panel_height = 150, panel_gap = 22, text_row = 18, letter_width = 7;

/// Colours that the colour-blind can tell apart. Dashes keep a line visible where it lies on another.
constexpr std::array<const char*, Chart::most_series> colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                              "#e69f00", "#56b4e9", "#222222", "#7f5a2b"};
constexpr std::array<const char*, Chart::most_series> dashes{"none", "8 4",  "2 3", "10 3 2 3",
                                                             "5 5",  "14 5", "1 5", "7 3 2 3 2 3"};

/// Text for an element, cut to about that many letters.
std::string xml_text(std::string_view text, std::size_t most_letters = 200) {
    const std::string whole = printable(text);
    std::string_view rest = whole;
    std::string escaped;
    for (std::size_t width = 0; !rest.empty();) {
        const char32_t point = take_code_point(rest).value_or('?');
        std::string letter;
        // XML has no place for these two.
        append_code_point(letter, point == 0xFFFE || point == 0xFFFF ? '?' : point);
        if ((width += display_width(letter)) > most_letters) return escaped + "…";
        escaped += letter.find_first_of("<>&\"'") == std::string::npos ? letter
                                                                       : fmt::format("&#{};", int{letter[0]});
    }
    return escaped;
}

/// Maps a range of values to pixels, and has round numbers to mark in it.
class Axis {
public:
    /// With `widen`, the range grows to the round numbers around it.
    Axis(double low, double high, double from_pixel, double to_pixel, int steps, bool widen)
        : low_(low), high_(high), from_pixel_(from_pixel), to_pixel_(to_pixel) {
        if (high_ - low_ < 1e-9) {
            low_ -= low_ == 0 ? 0 : std::abs(low_) / 10;
            high_ += high_ == 0 ? 1 : std::abs(high_) / 10;
        }
        const double rough = (high_ - low_) / steps;
        const double decade = std::pow(10.0, std::floor(std::log10(rough)));
        for (const int factor : {10, 5, 2, 1}) {
            if (factor * decade >= rough * (1 - slack)) step_ = factor * decade;
        }
        if (!widen) return;
        low_ = std::floor(low_ / step_ + slack) * step_;
        high_ = std::ceil(high_ / step_ - slack) * step_;
    }

    [[nodiscard]] double pixel(double value) const {
        return from_pixel_ + (value - low_) / (high_ - low_) * (to_pixel_ - from_pixel_);
    }

    /// Each mark as its pixel and its label.
    [[nodiscard]] std::vector<std::pair<double, std::string>> marks() const {
        const int places = std::max(0, static_cast<int>(-std::floor(std::log10(step_) + slack)));
        std::vector<std::pair<double, std::string>> all;
        const std::int64_t last = std::llround(std::floor(high_ / step_ + slack));
        for (std::int64_t index = std::llround(std::ceil(low_ / step_ - slack)); index <= last; ++index) {
            const double value = static_cast<double>(index) * step_;
            all.emplace_back(pixel(value), fmt::format("{:.{}f}", value, places));
        }
        return all;
    }

private:
    static constexpr double slack = 1e-6;  // For the rounding of doubles.

    double low_, high_, from_pixel_, to_pixel_;
    double step_ = 1;
};

/// Draws from the top down.
class SvgWriter {
public:
    explicit SvgWriter(const Chart& chart)
        : chart_(chart), x_(chart.x_from, chart.x_to, plot_left, plot_right, 10, false) {}

    std::string write() && {
        text(plot_left, top_ += 30, xml_text(chart_.title, 76), R"( font-size="16" font-weight="bold")");
        legend();
        for (const Chart::Panel& each : chart_.panels) panel(each);
        bands();
        text((plot_left + plot_right) / 2, top_ += text_row + 2, xml_text(chart_.x_label, 96),
             R"( text-anchor="middle" font-size="13")");
        for (const std::string& note : chart_.notes)
            text(plot_left, top_ += text_row, xml_text(note, 110), R"( fill="#666")");
        return fmt::format(R"({4} width="{0}" height="{1}" viewBox="0 0 {0} {1}" {5})"
                           "\n<title>{2}</title>\n"
                           R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
                           "\n{3}</svg>\n",
                           page_width, top_ + text_row, xml_text(chart_.title), body_, svg_tag_start,
                           svg_tag_end);
    }

private:
    void text(double x, double y, std::string_view escaped, std::string_view attributes = {}) {
        body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\"{}>{}</text>\n", x, y, attributes, escaped);
    }

    void rule(double x1, double y1, double x2, double y2, const char* colour = "#e4e4e4") {
        body_ +=
            fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1, x2, y2, colour);
    }

    /// Takes points in pixels.
    void stroke(const Chart::Line& line, std::size_t series, bool marks_points) {
        body_ += "<polyline points=\"";
        for (const auto [x, y] : line) body_ += fmt::format("{:.1f},{:.1f} ", x, y);
        body_ += fmt::format(
            "\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-dasharray=\"{}\" "
            "stroke-linejoin=\"round\"/>\n",
            colours.at(series), dashes.at(series));
        if (!marks_points) return;
        for (const auto [x, y] : line)
            body_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3\" fill=\"{}\"/>\n", x, y,
                                 colours.at(series));
    }

    void legend() {
        constexpr double sample = 28;
        constexpr double gap = 6;
        constexpr std::size_t most_letters = 80;
        double x = plot_right;
        top_ += 4;
        for (std::size_t series = 0; series < chart_.series.size(); ++series) {
            const std::string& name = chart_.series[series];
            const double width =
                sample + gap +
                letter_width * static_cast<double>(std::min(most_letters, display_width(printable(name))));
            if (x + width > plot_right) x = plot_left, top_ += text_row;
            stroke({{x, top_ - 4}, {x + sample, top_ - 4}}, series, false);
            text(x + sample + gap, top_, xml_text(name, most_letters));
            x += width + 2 * gap;
        }
    }

    /// Begins a panel: its label, and the x axis below it. Returns its bottom.
    double frame(std::string_view label, double height) {
        top_ += panel_gap;
        const double bottom = top_ + height;
        body_ += fmt::format(
            "<text transform=\"translate(20 {:.1f}) rotate(-90)\" text-anchor=\"middle\" "
            "font-size=\"13\">{}</text>\n",
            top_ + height / 2, xml_text(label));
        for (const auto& [x, mark] : x_.marks()) {
            rule(x, top_, x, bottom);
            text(x, bottom + 16, mark, R"( text-anchor="middle" fill="#555")");
        }
        return bottom;
    }

    static std::pair<double, double> range_of(const Chart::Panel& panel) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (const std::vector<Chart::Line>& lines : panel.lines) {
            for (const Chart::Line& line : lines) {
                for (const Chart::Point point : line)
                    low = std::min(low, point.y), high = std::max(high, point.y);
            }
        }
        if (low > high) return {0, 0};
        // The axis starts at 0, unless that would flatten the lines.
        const double margin = (high - low) / 50;
        return {low >= 0 && low <= high / 2 ? 0 : low - margin, high};
    }

    void panel(const Chart::Panel& panel) {
        const double bottom = frame(panel.label, panel_height);
        const auto [low, high] = range_of(panel);
        const Axis y(low, high, bottom, top_, 5, true);
        for (const auto& [pixel, mark] : y.marks()) {
            rule(plot_left, pixel, plot_right, pixel, pixel > bottom - 0.5 ? "#888" : "#e4e4e4");
            text(plot_left - 8, pixel + 4, mark, R"( text-anchor="end" fill="#555")");
        }
        for (std::size_t series = 0; series < panel.lines.size(); ++series) {
            for (Chart::Line line : panel.lines[series]) {
                for (Chart::Point& point : line) point = {x_.pixel(point.x), y.pixel(point.y)};
                stroke(line, series, chart_.marks_points || line.size() == 1);
            }
        }
        top_ = bottom + 16;
    }

    void bands() {
        if (chart_.bands.empty()) return;
        constexpr double band_height = 26;
        const double bottom =
            frame(chart_.bands_label, band_height * static_cast<double>(chart_.bands.size()) + 4);
        for (const Chart::Band& band : chart_.bands) {
            text(plot_left + 3, top_ + 13, xml_text(band.label, 96), R"( font-size="11")");
            for (const auto& [from, to] : band.spans) {
                body_ += fmt::format(
                    "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"7\" fill=\"{}\"/>\n",
                    x_.pixel(from), top_ + 17, std::max(1.5, x_.pixel(to) - x_.pixel(from)),
                    colours.at(band.series));
            }
            top_ += band_height;
        }
        rule(plot_left, bottom, plot_right, bottom, "#888");
        top_ = bottom + 16;
    }

    const Chart& chart_;
    Axis x_;
    double top_ = 0;
    std::string body_;
};

}  // namespace

std::string to_svg(const Chart& chart) {
    return SvgWriter(chart).write();
}

bool starts_our_svg(std::string_view start) {
    return start.starts_with(svg_tag_start) && start.substr(0, start.find('\n')).ends_with(svg_tag_end);
}

}  // namespace aurasim
