#include "core/report/entry_text.h"

#include "core/causes/headline.h"
#include "core/diff/row_text.h"
#include "core/value/json.h"

#include <array>

namespace tfloupe {
namespace {

constexpr std::size_t widestAlignedName = 40;

std::string_view differenceSign(const Row& row) {
    constexpr std::array<std::string_view, 4> signs{" ", "+", "-", "~"};
    return signs.at(static_cast<std::size_t>(row.difference));
}

std::string trailingComment(const Row& row) {
    std::vector<std::string> notes;
    if (row.has(Mark::ForcesReplacement))
        notes.emplace_back("forces replacement");
    if (row.has(Mark::Masked))
        notes.emplace_back("masked by the API");
    if (row.has(Mark::WriteOnly) && row.after.state != Side::State::WriteOnly)
        notes.emplace_back("write-only");
    if (row.has(Mark::Equivalent))
        notes.emplace_back("equivalent");
    if (!row.note.empty() && !row.step.isIndex())
        notes.push_back(row.note);
    return notes.empty() ? "" : " # " + joined(notes, "; ");
}

class EntryTextWriter {
public:
    EntryTextWriter(bool all, std::span<const Meaning> meanings) : all_(all) {
        for (const Meaning& meaning : meanings)
            meanings_.emplace(meaning.row, &meaning);
    }

    StyledText write(const Entry& entry, const DiffTree& tree) {
        const std::string_view glyph = tree.isSnapshot() || entry.action == Action::NoOp ? "" : glyphOf(entry);
        lines_.push_back({fmt::format("{:>3} {} {{", glyph, blockHeader(entry)),
                          tree.isSnapshot() ? Tone::Plain : toneOf(entry.action)});
        tree_ = &tree;
        writeChildren(tree.root(), 6);
        if (tree.linesMissing())
            add(6, " ", "# (some lines are not in the text)", Tone::Muted);
        lines_.push_back({"    }"});
        return std::move(lines_);
    }

private:
    static std::string blockHeader(const Entry& entry) {
        if (const Result<Address> address = parseAddress(entry.address); address && entry.isResource()) {
            const char* keyword = entry.mode == Mode::Data      ? "data"
                                  : entry.mode == Mode::Managed ? "resource"
                                                                : "ephemeral";
            return fmt::format("{} {} {}", keyword, quoteHcl(address->type), quoteHcl(address->name));
        }
        const std::string_view name = std::string_view(entry.address).substr(entry.address.find('.') + 1);
        if (entry.section == Section::Output || entry.section == Section::Variable)
            return (entry.section == Section::Output ? "output " : "variable ") + quoteHcl(name);
        return (entry.section == Section::Check ? "check " : "action ") + quoteHcl(entry.address);
    }

    void add(std::size_t indent, std::string_view sign, const std::string& text, Tone tone) {
        lines_.push_back({fmt::format("{:{}}{} {}", "", indent, sign, text), tone});
    }

    void writeChildren(const Row& parent, std::size_t indent) {
        std::size_t width = 0;
        for (const Row& row : parent.children)
            if ((all_ || row.prominent) && !row.step.isIndex() && row.label().size() <= widestAlignedName)
                width = std::max(width, row.label().size());
        std::size_t folded = 0;
        const auto closeFold = [&](const Row& last) {
            const char* noun = last.kind == Row::Kind::Line  ? "unchanged line"
                               : last.step.isIndex()         ? "unchanged element"
                               : last.kind == Row::Kind::Key ? "unchanged key"
                                                             : "unchanged attribute";
            if (folded > 0)
                add(indent, " ", fmt::format("# ({} hidden)", counted(std::exchange(folded, 0), noun)), Tone::Muted);
        };
        if (!parent.parent && !all_ && !meanings_.empty() && meanings_.begin()->second->standsForAll)
            return writeOneRule(parent, indent);
        for (const Row& row : parent.children) {
            if (!all_ && !row.prominent) {
                ++folded;
                continue;
            }
            closeFold(row);
            writeRow(row, row.step.isIndex() ? "" : fmt::format("{:{}} = ", row.label(), width), indent);
        }
        // What a new or destroyed object leaves unset is not worth a line.
        if (parent.difference == Difference::Added || parent.difference == Difference::Removed)
            return;
        folded += tree_->hiddenMembersOf(parent);
        closeFold(parent.children.empty() ? parent : parent.children.back());
    }

    void writeOneRule(const Row& root, std::size_t indent) {
        std::size_t folded = 0;
        for (const Row& row : root.children)
            if (isCause(row) || meanings_.contains(row.id()))
                writeRow(row, row.label() + " = ", indent);
            else
                folded += row.prominent;
        if (folded > 0)
            add(indent, " ", fmt::format("# ({} hidden)", counted(folded, "other attribute")), Tone::Muted);
    }

    void writeRow(const Row& row, const std::string& name, std::size_t indent) {
        const Tone tone = row.has(Mark::ForcesReplacement) ? Tone::Replace : toneOf(row.difference);
        const auto shown = [](const Side& side) { return side.display(std::string::npos); };
        const auto [first, last] = meanings_.equal_range(meanings_.empty() ? "" : row.id());
        if (first != last && isSaidInALine(row, *first->second)) {
            for (auto meaning = first; meaning != last; ++meaning)
                add(indent, differenceSign(row),
                    name + '(' + meaning->second->line.plain() + ')' + trailingComment(row), tone);
        } else if (row.kind == Row::Kind::Line && row.difference == Difference::Changed) {
            add(indent, "-", shown(row.before), Tone::Old);
            add(indent, "+", shown(row.after), Tone::New);
        } else if (!row.children.empty()) {
            writeNested(row, name, indent, tone);
        } else {
            const bool showBoth =
                row.difference == Difference::Changed || (row.difference == Difference::Removed && row.after.exists());
            const std::string value = showBoth ? shown(row.before) + " -> " + shown(row.after)
                                               : shown(row.after.exists() ? row.after : row.before);
            const char* comma = row.step.isIndex() && row.kind != Row::Kind::Line ? "," : "";
            add(indent, differenceSign(row), name + value + comma + trailingComment(row), tone);
        }
    }

    void writeNested(const Row& row, const std::string& name, std::size_t indent, Tone tone) {
        const auto isNested = [](const Side& side) { return side.isContainer() || !side.encoding.empty(); };
        const Side& side = isNested(row.after) ? row.after : row.before;
        const bool isList = side.state == Side::State::Array || side.isList;
        std::string open = isList ? "[" : "{";
        std::string close = isList ? "]" : "}";
        const auto wrap = [&](std::string_view keyword, std::string_view function) {
            if (contains(side.encoding, keyword)) {
                open = fmt::format("{}({}", function, open);
                close += ')';
            }
        };
        if (side.encoding.ends_with("text")) {
            open = "<<-EOT";
            close = "EOT";
        }
        wrap("JSON", "jsonencode");
        wrap("YAML", "yamlencode");
        wrap("base64", contains(side.encoding, "gzip") ? "base64gzip" : "base64encode");
        if (!isNested(row.before) && row.difference == Difference::Changed)
            open = row.before.display() + " -> " + open;
        if (!isNested(row.after) && row.after.exists())
            close += " -> " + row.after.display();

        const bool onlyHolds = row.difference == Difference::Changed && !row.has(Mark::ForcesReplacement);
        add(indent, differenceSign(row), name + open + trailingComment(row), onlyHolds ? Tone::Plain : tone);
        writeChildren(row, indent + 4);
        add(indent, " ", close + (row.step.isIndex() ? "," : ""), onlyHolds ? Tone::Plain : tone);
    }

    bool all_;
    const DiffTree* tree_ = nullptr;
    std::multimap<std::string, const Meaning*> meanings_;
    StyledText lines_;
};

} // namespace

bool isCause(const Row& row) {
    return row.holdsCause || row.has(Mark::ForcesReplacement);
}

bool isSaidInALine(const Row& row, const Meaning& meaning) {
    if (meaning.standsForAll)
        return !isCause(row);
    return !row.children.empty() && !row.holdsCause && (row.step.isIndex() || row.after.state == Side::State::Unknown);
}

StyledText entryText(const Entry& entry, const DiffTree& tree, bool all, std::span<const Meaning> meanings) {
    return EntryTextWriter(all, meanings).write(entry, tree);
}

std::string entryJsonText(const Entry& entry, const DiffTree& tree) {
    std::vector<std::string> members;
    const auto add = [&](std::string_view name, const std::string& json) {
        members.push_back(fmt::format("  \"{}\": {}", name, json));
    };
    const auto addText = [&](std::string_view name, const std::string& text) {
        if (!text.empty())
            add(name, quoteJson(text));
    };
    addText("address", entry.address);
    addText("previous_address", entry.previousAddress);
    addText("deposed", entry.deposed);
    addText("provider", entry.provider);
    if (tree.isSnapshot()) {
        add("values", jsonText(tree.root(), &Row::after, 2));
    } else {
        addText("action", entry.actionName());
        addText("reason", entry.statedReason);
        add("before", jsonText(tree.root(), &Row::before, 2));
        add("after", jsonText(tree.root(), &Row::after, 2));
    }
    return "{\n" + joined(members, ",\n") + "\n}\n";
}

} // namespace tfloupe
