#include "server/cli/program.hpp"

int main(int argc, char** argv) {
    return aurasim::run_program({argv + 1, argv + argc});
}
