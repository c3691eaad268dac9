#include "core/diagnosis/changing_inputs.h"
#include "core/diagnosis/facts.h"
#include "core/source/folder.h"
#include "core/source/layout.h"

#include <algorithm>

// The part of `ChangingInputs` that is about archives and other files.
namespace tfloupe {
namespace {

bool hasBackend(const SourceTree& tree) {
    for (const auto& file : tree.root().files)
        for (const hcl::Block& block : file->body().blocks)
            if (block.type == "terraform" && (block.block("cloud") || block.block("backend")))
                return true;
    return false;
}

NextStep excludingFiles(const Unit& unit, const std::string& address, const std::string& argument,
                        const std::vector<std::string>& names) {
    NextStep step{
        Prose::format("Pack only the code: keep it in a folder of its own, or list the rest in {}.", code(argument))};
    const SourceBlock* block = unit.source()->resource(parseAddress(address).value_or(Address()));
    if (!block)
        return step;
    std::vector<std::string> items;
    std::ranges::transform(names, std::back_inserter(items), quoteHcl);
    std::vector<Value> values;
    std::ranges::transform(names, std::back_inserter(values), Value::string);
    const Located<hcl::Block>& data = block->definition();
    const hcl::Argument* list = data->argument(argument);
    const SourceLayout layout(*data.file);
    PatchWriter writer(unit.source());
    if (!list)
        writer.addArgument(data, argument, Value::array(std::move(values)));
    else if (list->value.kind == hcl::Expression::Kind::Tuple)
        writer.replaceAll(*data.file, layout.appendToList(list->value, items));
    step.edit = {.patches = writer.patches(), .needsApply = true};
    return step;
}

} // namespace

std::optional<ValueVerdict> ChangingInputs::ofArchive(const Input& input, bool hasChanged, const PendingValue& value) {
    const Value& fact = perpetualFacts()["archives"][input.type];
    const auto pathAt = [&](const char* role) { return sourcePathIn(".", input.now[fact[role].text()].text()); };
    const bool packsFolder = !input.now[fact["folder"].text()].isBlank();
    const std::string folder = pathAt("folder");
    const std::string excluded = hclOf(input.now[fact["excludes"].text()]);
    std::vector<std::string> strays;
    if (packsFolder && folder == "." && unit_.source() && !hasBackend(*unit_.source()) &&
        !contains(excluded, "tfstate"))
        strays = {"terraform.tfstate", "terraform.tfstate.backup", ".terraform.tfstate.lock.info"};
    const bool packsState = !strays.empty();
    if (const std::string output = pathAt("output");
        packsFolder &&
        (folder == "." ? !output.starts_with("..") && !output.starts_with('/') : output.starts_with(folder + '/')) &&
        !contains(excluded, output.substr(output.rfind('.') + 1)))
        strays.push_back(folder == "." ? output : output.substr(folder.size() + 1));
    if (strays.empty() || !unit_.source())
        return ofFile(packsFolder ? folder : pathAt("file"), code(input.address), hasChanged, value);
    return ValueVerdict{.kind = FindingKind::RebuiltFile,
                        .perpetual = true,
                        .evidence = packsState ? "{} comes from {}, which packs the folder that holds the state, so "
                                                 "every apply changes the archive."
                                               : "{} comes from {}, which packs its own last result along.",
                        .detail = code(input.address),
                        .place = input.position,
                        .steps = {excludingFiles(unit_, input.address, fact["excludes"].text(), strays)}};
}

const Entry* ChangingInputs::writerOf(const std::string& path) {
    if (!isIndexed_)
        index();
    const auto found = commandWords_.find(path.substr(path.rfind('/') + 1));
    return found == commandWords_.end() || found->first == "." ? nullptr : found->second;
}

std::optional<ValueVerdict> ChangingInputs::ofFile(const std::string& path, const Prose& name, bool hasChanged,
                                                   const PendingValue& value) {
    const Entry* writer = writerOf(path);
    const bool isBuilt = name != code(path) || path.ends_with(".zip") || path.ends_with(".jar") || path.ends_with("gz");
    if (!writer && !(hasChanged && isBuilt))
        return std::nullopt;
    const bool comesBack = hasChanged && (writer || value.changedAgain());
    return ValueVerdict{
        .kind = FindingKind::RebuiltFile,
        .certainty = comesBack ? Certainty::Likely : Certainty::Possible,
        .perpetual = comesBack,
        .evidence = writer ? "{} comes from {}."
                           : "{} comes from {}, whose bytes have changed since the last plan. A "
                             "build does that each time if it records the files' times.",
        .detail = writer ? Prose::format("{}, whose files a provisioner of {} works on in this apply too", name,
                                         code(writer->address))
                         : name,
        .place = path,
        .steps = {{"Build it so that the same sources give the same bytes, or take the hash of the sources instead."}}};
}

} // namespace tfloupe
