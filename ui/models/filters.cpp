#include "ui/models/filters.h"

#include "ui/theme/strings.h"

namespace tfloupe {

QStringList Filters::searchTerms() const {
    QStringList terms;
    for (const std::string& word : options_.query.words())
        terms << toQt(word);
    return terms;
}

bool Filters::hidesChanges() const {
    return !options_.query.empty() || soleAction_ || !options_.noise.empty() || unreviewedOnly_;
}

void Filters::announce(bool affectsRows) {
    Q_EMIT changed();
    if (affectsRows)
        Q_EMIT rowsAffected();
}

void Filters::setSearch(const QString& text) {
    if (std::exchange(searchText_, text) == text)
        return;
    options_.query = Query::parse(text.toStdString());
    announce(true);
}

void Filters::setGrouping(Grouping grouping) {
    chosenGrouping_ = grouping;
    suggestGrouping(grouping, true);
}

void Filters::suggestGrouping(Grouping grouping, bool insists) {
    options_.grouping = insists ? grouping : chosenGrouping_.value_or(grouping);
    announce(false);
}

void Filters::toggleSoleAction(Action action) {
    soleAction_ = soleAction_ == action ? std::nullopt : std::optional(action);
    options_.hiddenActions = {Action::NoOp};
    if (soleAction_) {
        for (int other = 0; other <= static_cast<int>(Action::Replace); ++other)
            options_.hiddenActions.insert(static_cast<Action>(other));
        options_.hiddenActions.erase(action);
    }
    announce(false);
}

void Filters::toggleNoise(Noise noise) {
    if (options_.noise.kinds.erase(noise) == 0)
        options_.noise.kinds.insert(noise);
    announce(true);
}

void Filters::toggleNoisyAttribute(const Path& path) {
    if (std::erase(options_.noise.attributes, path) == 0)
        options_.noise.attributes.push_back(path);
    announce(true);
}

void Filters::setUnreviewedOnly(bool only) {
    unreviewedOnly_ = only;
    announce(false);
}

void Filters::clear() {
    options_ = {.grouping = options_.grouping};
    searchText_.clear();
    soleAction_.reset();
    unreviewedOnly_ = false;
    announce(true);
}

} // namespace tfloupe
