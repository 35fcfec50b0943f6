#pragma once

// Both directions of protobuf's JSON mapping, with the proto's own field names.
#include "server/wire/json/json_printer.hpp"
#include "server/wire/json/json_reader.hpp"
