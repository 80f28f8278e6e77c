// The signed statements that players exchange.
#pragma once

#include <string>
#include <variant>

#include "base/result.h"
#include "protocol/body.h"
#include "protocol/codec.h"

namespace ldb::protocol {

// A body and its author's signature.
class Packet {
public:
    // Fills in the body's key.
    // Its version is raised to the first that can say it.
    static Packet sign(Body body, const Identity& author);
    // Checks the form and the signature.
    static Result<Packet> read(std::string bytes);
    // Checks only the form, for bytes that were read before they were stored.
    static Result<Packet> reread(std::string bytes);

    [[nodiscard]] const Id& id() const { return id_; }
    [[nodiscard]] const Id& table() const { return body_.table.empty() ? id_ : body_.table; }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    const Body* operator->() const { return &body_; }
    [[nodiscard]] const Body& body() const { return body_; }

    // Null when the packet is of another kind.
    template <class Kind>
    [[nodiscard]] const Kind* as() const {
        return std::get_if<Kind>(&body_.content);
    }

private:
    Packet(Body body, std::string bytes);

    Body body_;
    std::string bytes_;
    Id id_;
};

}  // namespace ldb::protocol
