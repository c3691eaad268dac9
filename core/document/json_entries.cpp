#include "core/document/json_entries.h"

#include "core/document/raw_state.h"
#include "core/value/json.h"

namespace tfloupe {
namespace {

void indexChange(Entry& entry, std::string_view key, JsonCursor value) {
    if (key == "actions") {
        std::vector<std::string> verbs;
        forEachElement(value, [&](JsonCursor verb) { verbs.push_back(textOrNothing(verb)); });
        entry.setVerbs(joined(verbs, "+"));
    } else if (key == "importing") {
        entry.importing = value.type() == JsonType::object;
    } else if (key == "before_sensitive" || key == "after_sensitive") {
        entry.hasSensitiveMarks |= mirrorMarksAnything(value);
    }
}

} // namespace

void indexIdentity(Entry& entry, std::string_view key, JsonCursor value) {
    if (key == "address")
        entry.address = textOrNothing(value);
    else if (key == "module_address" || key == "module")
        entry.module = textOrNothing(value);
    else if (key == "mode")
        entry.mode = modeFromName(textOrNothing(value));
    else if (key == "type")
        entry.type = textOrNothing(value);
    else if (key == "provider_name" || key == "provider")
        entry.provider = textOrNothing(value);
    else if (key == "deposed" || key == "deposed_key")
        entry.deposed = textOrNothing(value);
}

Entry indexResourceChange(JsonCursor change, Section section) {
    Entry entry{.section = section};
    entry.setVerbs("");
    forEachMember(change, [&](std::string_view key, JsonCursor value) {
        if (key == "change")
            forEachMember(value, [&](std::string_view name, JsonCursor part) { indexChange(entry, name, part); });
        else if (key == "action_reason")
            entry.setReason(std::string(textOrNothing(value)));
        else if (key == "previous_address")
            entry.previousAddress = textOrNothing(value);
        else
            indexIdentity(entry, key, value);
    });
    return entry;
}

void completeAddress(Entry& entry) {
    if (const Value parts = entry.address.empty() ? parseJson(entry.json).value_or(Value()) : Value();
        parts["name"].isString())
        entry.address = addressAsShown(
            entry.module, {{}, entry.mode, entry.type, parts["name"].text(), instanceKeyFromJson(parts["index"])});
}

} // namespace tfloupe
