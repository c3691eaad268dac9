#include "core/diagnosis/inline_cure.h"

#include "core/evaluation/source_match.h"
#include "core/source/layout.h"

#include <algorithm>

namespace tfloupe {
namespace {

class InlineMove {
public:
    InlineMove(const Unit& unit, const OwnerBlock& part, const OwnerBlock& host, const Value& fact, std::string name)
        : writer_(unit.source()), part_(part), host_(host), fact_(fact), name_(std::move(name)),
          collection_(host.block->argument(name_)), isInStep_(part.repetition() && part.varies(role("link"))) {}

    std::vector<Patch> patches() {
        if (part_.module != host_.module || part_.file().isJson() != host_.file().isJson() || !pairsInstances())
            return {};
        // Instances of one part may be of different kinds, as ingress and egress are.
        if (fact_["in"].size() > 1 && (part_.varies("type") || part_.varies(fact_["in"].at(1).text())))
            return {};
        if (!(fact_["block"].isObject() ? addBlock() : fact_["key"].isString() ? addMember() : addElement()))
            return {};
        // The host cannot refer to itself.
        const auto namesHost = [&](const Patch& patch) {
            return contains(patch.splice.text, host_.name + '.') || contains(patch.splice.text, host_.name + '[');
        };
        if (std::ranges::any_of(writer_.patches(), namesHost))
            return {};
        part_.forget(writer_);
        return writer_.patches();
    }

private:
    const std::string& role(const char* name) const { return fact_[name].text(); }

    /// Either each instance of the part goes to the host's of the same key, or all go to one.
    bool pairsInstances() const {
        if (!isInStep_)
            return !part_.file().isJson() || (!part_.repetition() && !host_.repetition());
        const std::string link = part_.textOf(role("link"));
        const std::string over = part_.collection();
        if (link.starts_with(host_.name + "[each.key]") || link.starts_with(host_.name + "[count.index]"))
            return over == host_.collection() || (over == host_.name && !usesHostAsValue());
        return link.starts_with("each.value.") && over == host_.name && !usesHostAsValue();
    }

    bool usesHostAsValue() const {
        return std::ranges::any_of(part_.block->arguments, [&](const hcl::Argument& argument) {
            return argument.name != role("link") && contains(part_.textOf(argument.name), "each.value");
        });
    }

    bool isRepeated() const { return part_.repetition() && !isInStep_; }

    /// True in the host's instance that the part is for. Empty if it is for each.
    std::string condition() const {
        if (isInStep_ || !host_.key)
            return {};
        return (host_.key->isNumber() ? "count.index == " : "each.key == ") + hclOf(*host_.key);
    }

    std::vector<std::string> blockArguments(const OwnerBlock::Iterator& iterator) const {
        std::vector<std::string> lines;
        for (const hcl::Argument& argument : part_.block->arguments) {
            const Value& renamed = fact_["block"][argument.name];
            if (argument.name == role("link") || isMetaArgument(argument.name) || renamed.isNull())
                continue;
            const std::string text = part_.textOf(argument.name, iterator);
            const Value& name = renamed.isArray() ? renamed.at(0) : renamed;
            lines.push_back(fmt::format("{} = {}", name.isString() ? name.text() : argument.name,
                                        renamed.isArray() ? '[' + text + ']' : text));
        }
        return lines;
    }

    bool addBlock() {
        const auto isGiven = [&](const Value& needed) { return part_.block->argument(needed.text()) != nullptr; };
        // Written as an argument, such a block has to spell out every member.
        if (collection_ || host_.file().isJson() || !part_.block->blocks.empty() ||
            !std::ranges::all_of(fact_["needs"].elements(), isGiven))
            return false;
        const std::string only = condition();
        const bool isDynamic = isRepeated() || !only.empty();
        std::vector<std::string> lines{name_ + " {"};
        if (isDynamic) {
            const std::string all = isRepeated() ? part_.collection() : "[1]";
            const std::string over = only.empty() ? all
                                     : part_.block->argument("for_each")
                                         ? fmt::format("{{ for key, item in {} : key => item if {} }}", all, only)
                                         : fmt::format("{} ? {} : []", only, all);
            lines = {fmt::format("dynamic \"{}\" {{", name_), "\tfor_each = " + over, "\tcontent {"};
        }
        for (const std::string& line : blockArguments(
                 isRepeated() ? OwnerBlock::Iterator{name_ + ".key", name_ + ".value"} : OwnerBlock::Iterator()))
            lines.push_back((isDynamic ? "\t\t" : "\t") + line);
        if (isDynamic)
            lines.emplace_back("\t}");
        lines.emplace_back("}");
        writer_.replaceAll(host_.file(), SourceLayout(host_.file()).appendToBlock(*host_.block, lines, true));
        return true;
    }

    bool addElement() {
        if (!collection_ || !part_.block->argument(role("element")))
            return false;
        const std::string only = condition();
        const std::string one = part_.textOf(role("element"));
        const std::string all = isRepeated() ? part_.listOf(role("element")) : '[' + one + ']';
        const bool isList = isRepeated() || !only.empty();
        addToList(writer_, host_.file(), *collection_,
                  !isList        ? one
                  : only.empty() ? all
                                 : fmt::format("{} ? {} : []", only, all),
                  isList);
        return true;
    }

    bool addMember() {
        const hcl::Argument* key = part_.block->argument(role("key"));
        if (!collection_ || !key || !part_.block->argument(role("value")))
            return false;
        const hcl::Expression& map = collection_->value;
        const std::string only = condition();
        if (!isRepeated() && only.empty() && key->value.isString() && map.kind == hcl::Expression::Kind::Object &&
            !hcl::memberOf(map, key->value.value.text())) {
            writer_.addMember(host_.file(), map, key->value.value.text(), part_.textOf(role("value")));
            return true;
        }
        const OwnerBlock::Iterator item =
            isRepeated() ? OwnerBlock::Iterator{"item_key", "item"} : OwnerBlock::Iterator();
        std::string added =
            isRepeated() ? fmt::format("{{ for item_key, item in {} : {} => {} }}", part_.collection(),
                                       part_.textOf(role("key"), item), part_.textOf(role("value"), item))
                         : fmt::format("{{ ({}) = {} }}", part_.textOf(role("key")), part_.textOf(role("value")));
        writer_.wrap(host_.file(), map, "merge(", ", " + (only.empty() ? added : only + " ? " + added + " : {}") + ')');
        return !host_.file().isJson();
    }

    PatchWriter writer_;
    const OwnerBlock& part_;
    const OwnerBlock& host_;
    const Value& fact_;
    std::string name_;
    const hcl::Argument* collection_;
    /// The part's instances go to different hosts.
    bool isInStep_;
};

} // namespace

std::vector<Patch> movingInline(const Unit& unit, const OwnerBlock& part, const OwnerBlock& host, const Value& fact,
                                const std::string& attribute) {
    return InlineMove(unit, part, host, fact, attribute).patches();
}

} // namespace tfloupe
