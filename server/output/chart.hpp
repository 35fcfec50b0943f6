#pragma once

#include <string>
#include <vector>

namespace aurasim {

/// Panels above one another that share their x axis, with a line for each series.
struct Chart {
    /// As many as there are colours that people can tell apart.
    static constexpr std::size_t most_series = 8;

    struct Point {
        double x = 0, y = 0;
    };
    using Line = std::vector<Point>;

    struct Panel {
        std::string label;
        std::vector<std::vector<Line>> lines;  ///< For each series. A series with gaps has several.
    };

    /// Stretches of x in which something holds for a series.
    struct Band {
        std::string label;
        std::size_t series = 0;
        std::vector<std::pair<double, double>> spans;
    };

    std::string title;
    std::string x_label;
    double x_from = 0, x_to = 0;
    bool marks_points = false;
    std::vector<std::string> series{};
    std::vector<Panel> panels{};
    std::string bands_label{};
    std::vector<Band> bands{};
    std::vector<std::string> notes{};  ///< What the chart leaves out.
};

std::string to_svg(const Chart& chart);

/// Whether a file that starts with these bytes came from to_svg().
bool starts_our_svg(std::string_view start);

}  // namespace aurasim
