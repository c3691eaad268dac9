#include "core/document/json_index.h"

#include "core/document/decoding.h"
#include "core/document/json_entries.h"
#include "core/document/json_nesting.h"
#include "core/document/json_sections.h"
#include "core/document/large_plan.h"
#include "core/document/raw_state.h"
#include "core/document/recognition.h"
#include "core/value/json.h"

namespace tfloupe {
namespace {

struct IndexingCancelled {};

class JsonIndexer {
public:
    JsonIndexer(Document& document, std::string_view json, const Progress& progress)
        : document_(document), json_(json), progress_(progress),
          root_(parser_.iterate(json.data(), json.size(), json.size() + simdjson::SIMDJSON_PADDING)) {}

    /// False if more follows the document.
    bool run(Nesting nesting) {
        if (nesting == Nesting::Unchecked && isNestedTooDeep(root_))
            throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
        // Growing step by step would touch twice the memory. What is reserved and not used costs nothing.
        constexpr std::size_t usualEntryBytes = 2048;
        document_.entries.reserve(json_.size() / usualEntryBytes);
        for (simdjson::ondemand::field field : root_.get_object()) {
            const std::string_view key = field.unescaped_key();
            document_.members[std::string(key)] = indexMember(key, field.value());
        }
        return root_.current_location().error() != simdjson::SUCCESS;
    }

private:
    std::string_view indexMember(std::string_view key, JsonCursor value) {
        const JsonType type = value.type();
        const auto each = [&](auto index) { return spanOf(value, [&] { forEachElement(value, index); }); };
        if (type == JsonType::array && key == "resource_changes")
            return each([&](JsonCursor change) { add(resourceChange(change, Section::Resource)); });
        if (type == JsonType::array && key == "resource_drift")
            return each([&](JsonCursor change) { add(resourceChange(change, Section::Drift)); });
        if (type == JsonType::array && key == "deferred_changes")
            return each([&](JsonCursor deferred) { indexDeferred(deferred); });
        if (type == JsonType::array && key == "resources")
            return each([&](JsonCursor resource) { indexRawResource(resource); });
        if (type == JsonType::object && key == "values")
            return spanOf(value, [&] { indexShownValues(value); });
        if (type == JsonType::object && key == "root_module")
            return spanOf(value, [&] { indexShownModule(value); });
        return skipJson(value);
    }

    /// The text of a container that `consume` walks to its end.
    template <class Consume>
    std::string_view spanOf(JsonCursor& value, Consume consume) {
        if (const JsonType type = value.type(); type != JsonType::object && type != JsonType::array)
            throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
        const char* begin = value.raw_json_token().data();
        consume();
        return trimmed({begin, root_.current_location().value()});
    }

    void add(Entry entry) {
        if (document_.entries.size() % 256 == 0) {
            if (progress_.cancelled())
                throw IndexingCancelled{};
            progress_.report(static_cast<double>(entry.json.data() - json_.data()) / static_cast<double>(json_.size()));
        }
        document_.add(std::move(entry));
    }

    Entry resourceChange(JsonCursor change, Section section) {
        Entry entry;
        const std::string_view json = spanOf(change, [&] { entry = indexResourceChange(change, section); });
        entry.json = json;
        completeAddress(entry);
        return entry;
    }

    void indexDeferred(JsonCursor deferred) {
        std::optional<Entry> entry;
        std::string reason;
        forEachMember(deferred, [&](std::string_view key, JsonCursor value) {
            if (key == "reason")
                reason = textOrNothing(value);
            else if (key == "resource_change")
                entry = resourceChange(value, Section::Deferred);
        });
        if (entry) {
            entry->statedReason = reason;
            add(std::move(*entry));
        }
    }

    void indexShownValues(JsonCursor values) {
        forEachMember(values, [&](std::string_view key, JsonCursor value) {
            if (key == "root_module")
                indexShownModule(value);
            else if (key == "outputs")
                document_.members["outputs"] = skipJson(value);
        });
    }

    void indexShownModule(JsonCursor module) {
        std::string address;
        std::vector<std::size_t> own;
        forEachMember(module, [&](std::string_view key, JsonCursor value) {
            if (key == "address") {
                address = textOrNothing(value);
            } else if (key == "child_modules") {
                forEachElement(value, [&](JsonCursor child) { indexShownModule(child); });
            } else if (key == "resources") {
                forEachElement(value, [&](JsonCursor resource) {
                    own.push_back(document_.entries.size());
                    add(shownResource(resource));
                });
            }
        });
        for (const std::size_t id : own) {
            Entry& entry = document_.entries[id];
            entry.module = address;
            // Terraform 0.12 left the module out.
            if (!entry.address.starts_with(address))
                entry.address = address + '.' + entry.address;
        }
    }

    Entry shownResource(JsonCursor resource) {
        Entry entry;
        InstanceKey instanceKey;
        entry.json = spanOf(resource, [&] {
            forEachMember(resource, [&](std::string_view key, JsonCursor value) {
                if (key == "tainted")
                    entry.tainted = skipJson(value) == "true";
                else if (key == "sensitive_values")
                    entry.hasSensitiveMarks = mirrorMarksAnything(value);
                else if (key == "index")
                    instanceKey = readInstanceKey(value);
                else
                    indexIdentity(entry, key, value);
            });
        });
        // And the instance key.
        if (instanceKey && !entry.address.ends_with(']'))
            entry.address += toString(Path{*instanceKey});
        return entry;
    }

    static InstanceKey readInstanceKey(JsonCursor value) {
        return instanceKeyFromJson(parseJson(skipJson(value)).value_or(Value()));
    }

    void indexRawResource(JsonCursor resource) {
        Entry common;
        std::string name;
        std::vector<std::pair<Entry, InstanceKey>> instances;
        forEachMember(resource, [&](std::string_view key, JsonCursor value) {
            if (key == "name")
                name = textOrNothing(value);
            else if (key == "instances")
                forEachElement(value, [&](JsonCursor instance) { instances.push_back(rawInstance(instance)); });
            else
                indexIdentity(common, key, value);
        });
        for (auto& [entry, key] : instances) {
            entry.address = addressAsShown(common.module, {{}, common.mode, common.type, name, key});
            entry.module = common.module;
            entry.mode = common.mode;
            entry.type = common.type;
            // With `for_each` on a provider, OpenTofu names it for each instance.
            entry.provider = providerAsShown(entry.provider.empty() ? common.provider : entry.provider);
            add(std::move(entry));
        }
    }

    std::pair<Entry, InstanceKey> rawInstance(JsonCursor instance) {
        Entry entry;
        InstanceKey instanceKey;
        entry.json = spanOf(instance, [&] {
            forEachMember(instance, [&](std::string_view key, JsonCursor value) {
                if (key == "index_key")
                    instanceKey = readInstanceKey(value);
                else if (key == "status")
                    entry.tainted = textOrNothing(value) == "tainted";
                else if (key == "sensitive_attributes")
                    entry.hasSensitiveMarks = contains(skipJson(value), "{");
                else
                    indexIdentity(entry, key, value);
            });
        });
        return {std::move(entry), std::move(instanceKey)};
    }

    Document& document_;
    std::string_view json_;
    const Progress& progress_;
    simdjson::ondemand::parser parser_;
    simdjson::ondemand::document root_;
};

} // namespace

Result<std::shared_ptr<Document>> indexJson(Bytes::Shared bytes, std::string_view json, const Progress& progress,
                                            Nesting nesting) {
    std::shared_ptr<Document> document =
        nesting == Nesting::Unchecked ? indexLargePlan(bytes, json, progress) : nullptr;
    try {
        if (!document) {
            document = std::make_shared<Document>();
            document->bytes = std::move(bytes);
            if (progress.cancelled())
                return cancellation();
            if (!JsonIndexer(*document, json, progress).run(nesting))
                return failure("There is more text after the JSON.");
        }
    } catch (const simdjson::simdjson_error& error) {
        if (error.error() == simdjson::DEPTH_ERROR)
            return failure(refusalOfNesting());
        if (error.error() == simdjson::UTF8_ERROR)
            return failure("The JSON is not UTF-8: something saved it in another encoding. In PowerShell, write it "
                           "with: terraform show -json tfplan | Out-File -Encoding utf8 plan.json");
        return failure("The JSON is damaged: {} Make it again with: {}", error.what(), howToMakePlanJson);
    } catch (const IndexingCancelled&) {
        return cancellation();
    }
    const Result<Document::Format> format = recogniseFormat(*document);
    if (!format)
        return failure(format.error());
    document->format = *format;
    indexSmallSections(*document);
    return document;
}

} // namespace tfloupe
