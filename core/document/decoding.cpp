#include "core/document/decoding.h"

#include "core/document/mirrors.h"
#include "core/document/raw_state.h"

namespace tfloupe {
namespace {

Value wrappedAsValueMember(const Value& value) {
    return Value::object({{"value", value}});
}

Change snapshotOf(const Value& values, const Value& dependencies = {}) {
    Change change{.before = values, .after = values, .isSnapshot = true};
    for (const Value& dependency : dependencies.elements())
        change.dependencies.push_back(dependency.text());
    return change;
}

/// A resource's attributes have names that are no secret, and that a wholly unknown object still has.
Value withMarksOnAttributes(const Value& object) {
    if (!object.isSensitive())
        return object;
    return mapChildren(object.asSensitive(false), [](const Step&, const Value& child) { return child.asSensitive(); });
}

Path rawSensitivePath(const Value& steps) {
    std::vector<Value> plain;
    for (const Value& step : steps.elements())
        plain.push_back(step["type"].text() == "index" ? step["value"]["value"] : step["value"]);
    return pathFromJson(Value::array(std::move(plain)));
}

const Value& eitherMember(const Value& object, std::string_view first, std::string_view second) {
    return object[first].isUnset() ? object[second] : object[first];
}

std::string checkAddress(const Value& check, std::string_view rawKey) {
    return (check[rawKey].isString() ? check[rawKey] : check["address"]["to_display"]).text();
}

} // namespace

JsonRole roleInResourceChange(std::string_view name, std::size_t depth) {
    if (depth != 2)
        return depth > 2 || name == "change" ? JsonRole::Plain : JsonRole::Unwanted;
    if (name == "after_unknown" || name == "before_sensitive" || name == "after_sensitive")
        return JsonRole::Marks;
    return name == "after" ? JsonRole::LikePrevious : name == "actions" ? JsonRole::Unwanted : JsonRole::Plain;
}

Change decodeResourceChange(const Value& change) {
    const Value after = withUnknowns(change["after"], change["after_unknown"]);
    Change decoded{
        .before = withMarksOnAttributes(withSensitivity(change["before"], change["before_sensitive"])),
        .after = withMarksOnAttributes(withSensitivity(after, change["after_sensitive"])),
        .importing = change["importing"],
        .generatedConfig = change["generated_config"].text(),
    };
    for (const Value& path : change["replace_paths"].elements())
        decoded.replacePaths.push_back(pathFromJson(path));
    return decoded;
}

Change decodePlanOutput(const Value& change, bool sensitive) {
    const Value after = withUnknowns(change["after"], change["after_unknown"]);
    return {.before = wrappedAsValueMember(change["before"].asSensitive(sensitive)),
            .after = wrappedAsValueMember(after.asSensitive(sensitive))};
}

Change decodeInvocation(const Value& invocation) {
    const Value values = withUnknowns(invocation["config_values"], invocation["config_unknown"]);
    return {.after = withMarksOnAttributes(withSensitivity(values, invocation["config_sensitive"]))};
}

Change decodeVariable(const Value& variable, bool secret) {
    return snapshotOf(wrappedAsValueMember(variable["value"].asSensitive(secret)));
}

Change decodeShownResource(const Value& resource) {
    return snapshotOf(withMarksOnAttributes(withSensitivity(resource["values"], resource["sensitive_values"])),
                      resource["depends_on"]);
}

Change decodeRawInstance(const Value& instance, std::string_view json) {
    Value values = attributesAsShown(eitherMember(instance, "attributes", "attributes_flat"), json);
    for (const Value& steps : instance["sensitive_attributes"].elements())
        values = withSensitivityAt(values, rawSensitivePath(steps));
    return snapshotOf(withMarksOnAttributes(values), eitherMember(instance, "dependencies", "depends_on"));
}

Change decodeStateOutput(const Value& output) {
    const Value value = withShapes(output["value"], output["type"]);
    return snapshotOf(wrappedAsValueMember(value.asSensitive(output["sensitive"].isTrue())));
}

Entry decodeCheck(const Value& check) {
    std::vector<Value::Member> failures;
    for (const Value& instance : eitherMember(check, "instances", "objects").elements()) {
        std::vector<Value> messages;
        for (const Value& problem : eitherMember(instance, "problems", "failure_messages").elements())
            messages.push_back(problem.isString() ? problem : problem["message"]);
        if (!messages.empty())
            failures.push_back({checkAddress(instance, "object_addr"),
                                messages.size() == 1 ? messages.front() : Value::array(messages)});
    }
    std::vector<Value::Member> values{{"status", check["status"]}};
    if (!failures.empty())
        values.push_back({"problems", Value::object(std::move(failures)).asShape(Shape::Map)});
    Entry entry{.section = Section::Check,
                .address = checkAddress(check, "config_addr"),
                .decoded = std::make_shared<Change>(snapshotOf(Value::object(std::move(values))))};
    entry.setCheckStatus(check["status"].text());
    return entry;
}

} // namespace tfloupe
