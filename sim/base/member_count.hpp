#pragma once

#include <cstddef>

namespace aurasim {

/// Converts to any type. It is only for member_count(), which never calls it.
struct AnyMember {
    template <class Type>
    operator Type() const;  // NOLINT(google-explicit-constructor)
};

/// The number of members of a plain struct, found by trying ever longer lists of initialisers. A table that
/// must have a row for each member checks its size against this, so a forgotten row does not compile.
template <class Struct, class... Members>
constexpr std::size_t member_count() {
    if constexpr (requires { Struct{Members{}..., AnyMember{}}; }) {
        return member_count<Struct, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

}  // namespace aurasim
