#include "ui/widgets/count_chips.h"

#include "core/causes/headline.h"
#include "ui/theme/strings.h"
#include "ui/theme/theme.h"
#include "ui/widgets/builders.h"

#include <QStyle>

namespace tfloupe {

QString actionWord(Action action) {
    const QStringList words{CountChips::tr("unchanged"), CountChips::tr("open"),    CountChips::tr("read"),
                            CountChips::tr("create"),    CountChips::tr("update"),  CountChips::tr("other"),
                            CountChips::tr("forget"),    CountChips::tr("destroy"), CountChips::tr("replace")};
    return words.at(static_cast<int>(action));
}

void setChipTone(QWidget& chip, Tone tone) {
    const int number = static_cast<int>(&colours().of(tone) == &colours().neutral ? Tone::Plain : tone);
    if (chip.property("tone") == number)
        return;
    chip.setProperty("role", "chip");
    chip.setProperty("tone", number);
    // A style sheet looks at properties only when it polishes.
    chip.style()->unpolish(&chip);
    chip.style()->polish(&chip);
}

CountChips::CountChips(Session& session, Filters& filters) : session_(session), filters_(filters) {
    QBoxLayout* row = makeRow({});
    for (const Action action : {Action::Replace, Action::Delete, Action::Forget, Action::Update, Action::Create,
                                Action::Read, Action::Open, Action::Other, Action::NoOp}) {
        QPushButton* chip = makeButton("", {}, this, [this, action] { filters_.toggleSoleAction(action); });
        chip->setObjectName("count-" + toQt(actionName(action)));
        chip->setCheckable(true);
        chip->setToolTip(tr("Show only these, or all changes again"));
        setChipTone(*chip, toneOf(action));
        chip->hide();
        row->addWidget(chips_[action] = chip);
    }
    setLayout(row);
    connect(&session_, &Session::bundleChanged, this, &CountChips::recount);
    connect(&filters_, &Filters::changed, this, [this] {
        for (const auto& [action, chip] : chips_)
            chip->setChecked(filters_.soleAction() == action);
    });
}

void CountChips::recount() {
    struct Tally {
        std::size_t count = 0;
        /// In a comparison, an action only stands for what was found: new, gone, different.
        std::map<std::string_view, const Entry*> statuses;
    };
    std::map<Action, Tally> tallies;
    if (session_.bundle() && !session_.isState())
        for (const Unit::Shared& unit : session_.bundle()->units)
            for (const Entry& entry : unit->document().entries)
                if (entry.section == Section::Resource && (entry.action != Action::NoOp || !entry.isChanged())) {
                    ++tallies[entry.action].count;
                    if (entry.contrast)
                        tallies[entry.action].statuses[nameOf(entry.contrast->status)] = &entry;
                }
    for (const auto& [action, chip] : chips_) {
        const auto& [count, statuses] = tallies[action];
        Entry sign{.action = action};
        QStringList words;
        for (const auto& [status, example] : statuses) {
            words << toQt(status);
            sign.contrast = example->contrast;
        }
        const QString glyph = action == Action::NoOp ? "" : toQt(glyphOf(sign)) + ' ';
        chip->setText(glyph +
                      tr("%L1 %2").arg(count).arg(words.isEmpty() ? actionWord(action) : words.join(tr(" or "))));
        chip->setVisible(count > 0);
    }
}

} // namespace tfloupe
