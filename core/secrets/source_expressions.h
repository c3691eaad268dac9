#pragma once

#include "core/secrets/secrets.h"
#include "core/source/tree.h"

#include <functional>
#include <map>

namespace tfloupe {

/// Why an expression is looked at.
enum class Secrecy : std::uint8_t { None, Suspected, Certain };

Secrecy secrecyOfName(std::string_view name);

/// Finds the secret literals in an expression of the source.
class SecretExpressions {
public:
    struct Site {
        const SourceModule& module;
        Located<hcl::Argument> argument;
    };
    /// Is told of each reference whose value is a secret.
    using Refer = std::function<void(const SourceModule& module, Path path, Secrecy secrecy)>;

    SecretExpressions(Secrets& secrets, Refer refer) : secrets_(secrets), refer_(std::move(refer)) {}

    /// Of the block that is being read.
    void setForEach(Located<hcl::Argument> forEach) { forEach_ = forEach; }
    /// `isWhole`: the expression is the secret, not one of the things that it is made of.
    void read(const Site& site, const hcl::Expression& expression, Secrecy secrecy, bool isWhole);
    /// Once all is read: hides the literals where they stand in their arguments.
    void addPassages();

private:
    struct Passage {
        std::string_view text;
        std::vector<TextRange> parts;
    };

    void fromOperands(const Site& site, std::span<const hcl::Expression> operands, Secrecy secrecy, bool isWhole);
    void fromTemplate(const Site& site, const hcl::Expression& pattern, Secrecy secrecy);
    void fromObject(const Site& site, const hcl::Expression& object, Secrecy outer);
    void fromLiteral(const Site& site, const hcl::Expression& literal, Secrecy secrecy, bool isWhole);
    void hide(const Site& site, const hcl::Expression& expression);

    Secrets& secrets_;
    Refer refer_;
    /// Until `each.value` has led to it.
    Located<hcl::Argument> forEach_;
    std::map<const hcl::Argument*, Passage> passages_;
};

} // namespace tfloupe
