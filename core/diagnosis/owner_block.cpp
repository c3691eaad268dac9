#include "core/diagnosis/owner_block.h"

#include "core/source/layout.h"

namespace tfloupe {
namespace {

/// Each `each.key`, `each.value` and `count.index`.
std::vector<const hcl::Expression*> instanceSymbolsIn(const hcl::Argument* argument) {
    std::vector<const hcl::Expression*> found;
    if (argument)
        hcl::forEachNode(argument->value, [&](const hcl::Expression& node) {
            if (node.kind == hcl::Expression::Kind::Attribute &&
                (node.operands[0].isKeyword("each") || node.operands[0].isKeyword("count")))
                found.push_back(&node);
        });
    return found;
}

} // namespace

std::optional<OwnerBlock> OwnerBlock::of(const Unit& unit, const Entry& entry) {
    const Address address = parseAddress(entry.address).value_or(Address());
    const SourceBlock* block = unit.source() ? unit.source()->resource(address) : nullptr;
    if (!block || block->parts.size() > 1)
        return std::nullopt;
    OwnerBlock owner{unit.source()->module(address.module), block->definition(), address.localName()};
    if (address.key)
        owner.key = address.key->isIndex() ? Value::number(std::to_string(address.key->index))
                                           : Value::string(address.key->name);
    return owner;
}

const hcl::Argument* OwnerBlock::repetition() const {
    const hcl::Argument* count = block->argument("count");
    return count ? count : block->argument("for_each");
}

bool OwnerBlock::isReferredTo(const hcl::Argument* besides) const {
    for (const auto& each : module->files) {
        const std::string& text = each->text();
        for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1))
            if (!isIdentifier(std::string("a") + text[at + name.size()]) &&
                !(besides && besides->range.begin < at && at < besides->range.end))
                return true;
    }
    return false;
}

bool OwnerBlock::varies(std::string_view argument) const {
    return !instanceSymbolsIn(block->argument(argument)).empty();
}

std::string OwnerBlock::textOf(std::string_view argument, const Iterator& iterator) const {
    const hcl::Argument* given = block->argument(argument);
    if (!given)
        return {};
    const std::size_t begin = given->value.range.begin;
    std::vector<Splice> splices;
    for (const hcl::Expression* symbol : instanceSymbolsIn(iterator.key.empty() ? nullptr : given))
        splices.push_back({{symbol->range.begin - begin, symbol->range.end - begin},
                           symbol->name == "value" ? iterator.value : iterator.key});
    return spliced(given->value.range.of(file().text()), std::move(splices));
}

std::string OwnerBlock::collection() const {
    return block->argument("count") ? "range(" + textOf("count") + ')' : textOf("for_each");
}

std::string OwnerBlock::listOf(std::string_view argument) const {
    return fmt::format("[for {} in {} : {}]", block->argument("count") ? "item_key" : "item_key, item", collection(),
                       textOf(argument, {"item_key", "item"}));
}

void OwnerBlock::forget(PatchWriter& writer, const std::string& successors) const {
    if (file().isJson()) {
        writer.remove(file(), block->range);
        return writer.addJsonSection(file(), "removed",
                                     fmt::format(R"([{{"from": "{}", "lifecycle": {{"destroy": false}}}}])", name));
    }
    writer.replaceWithLines(
        file(), block->range,
        fmt::format("{}removed {{\n  from = {}\n\n  lifecycle {{\n    destroy = false\n  }}\n}}", successors, name));
}

void addToList(PatchWriter& writer, const SourceFile& file, const hcl::Argument& argument, const std::string& item,
               bool isList) {
    const auto [begin, end] = argument.value.range;
    const bool isWrittenOut = argument.value.kind == hcl::Expression::Kind::Tuple;
    if (isWrittenOut)
        writer.replaceAll(file, SourceLayout(file).appendToList(argument.value, {item}));
    else
        writer.replace(file, {{end, end}, ", " + item});
    if (isWrittenOut && !isList)
        return;
    if (file.isJson())
        return writer.spoil();
    // Equal patches are made once, so the call is not repeated for each item.
    writer.replace(file, {{begin, begin}, isWrittenOut ? "flatten(" : "flatten(["});
    writer.replace(file, {{end, end}, isWrittenOut ? ")" : "])"});
}

} // namespace tfloupe
