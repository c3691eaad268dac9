#include "core/diff/unit.h"

#include "core/diff/secret_gathering.h"

namespace tfloupe {

Unit::Unit(Document::Shared document, SchemaSet schemas, std::shared_ptr<const SourceTree> source,
           std::vector<Document::Shared> related)
    : document_(std::move(document)), schemas_(std::move(schemas)), source_(std::move(source)),
      related_(std::move(related)) {}

const Secrets& Unit::secrets() const {
    return secrets_.get([this] {
        Secrets secrets;
        gatherSecrets(*document_, schemas_, secrets);
        for (const Document::Shared& document : related_)
            gatherSecrets(*document, schemas_, secrets);
        return secrets;
    });
}

DiffTree::Shared Unit::diff(const Entry& entry, const Reveal& reveal) const {
    return diff(entry, document_->decode(entry), reveal);
}

DiffTree::Shared Unit::diff(const Entry& entry, const Change& change, const Reveal& reveal) const {
    ResourceSchema schema = entry.isResource() ? schemas_.find(entry, change) : ResourceSchema();
    return std::make_shared<DiffTree>(entry, change, std::move(schema), secrets(), reveal);
}

} // namespace tfloupe
