#pragma once

#include <map>
#include <string>

/// Files that are built into the program, by relative path. cmake/embed.cmake writes these functions.
namespace aurasim {

std::map<std::string, std::string> demo_files();
std::map<std::string, std::string> viewer_files();

}  // namespace aurasim
