#include "ui/widgets/count_chips.h"

#include "core/causes/headline.h"
#include "ui/theme/strings.h"
#include "ui/theme/theme.h"
#include "ui/widgets/builders.h"

namespace tfloupe {

QString actionWord(Action action) {
    const QStringList words{CountChips::tr("unchanged"), CountChips::tr("open"),    CountChips::tr("read"),
                            CountChips::tr("create"),    CountChips::tr("update"),  CountChips::tr("other"),
                            CountChips::tr("forget"),    CountChips::tr("destroy"), CountChips::tr("replace")};
    return words.at(static_cast<int>(action));
}

QString chipStyle(const char* widgetClass, Tone tone) {
    const Swatch& swatch = colours().of(tone);
    const int radius = QFontMetrics(theme().font(0.95)).height() / 2 + 2;
    return QStringLiteral("%1 { background: %2; color: %3; border: 1px solid %2; border-radius: %4px; padding: 2px 9px;"
                          " font-weight: 600; font-size: %5pt; }"
                          "%1:checked { background: %3; color: %6; } QPushButton:hover { border-color: %7; }"
                          " QPushButton:focus { border: 2px solid %7; padding: 1px 8px; }")
        .arg(widgetClass, swatch.fill.name(), swatch.ink.name(), QString::number(radius),
             QString::number(theme().font(0.95).pointSizeF()), colours().base.name(), colours().text.name());
}

CountChips::CountChips(Session& session, Filters& filters) : session_(session), filters_(filters) {
    QBoxLayout* row = makeRow({});
    for (const Action action : {Action::Replace, Action::Delete, Action::Forget, Action::Update, Action::Create,
                                Action::Read, Action::Open, Action::Other, Action::NoOp}) {
        QPushButton* chip = makeButton("", {}, this, [this, action] { filters_.toggleSoleAction(action); });
        chip->setObjectName("count-" + toQt(actionName(action)));
        chip->setCheckable(true);
        chip->setToolTip(tr("Show only these, or all changes again"));
        chip->hide();
        row->addWidget(chips_[action] = chip);
    }
    setLayout(row);
    connect(&session_, &Session::bundleChanged, this, &CountChips::recount);
    connect(&theme(), &Theme::changed, this, &CountChips::restyle);
    connect(&filters_, &Filters::changed, this, [this] {
        for (const auto& [action, chip] : chips_)
            chip->setChecked(filters_.soleAction() == action);
    });
    restyle();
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

void CountChips::restyle() {
    for (const auto& [action, chip] : chips_)
        chip->setStyleSheet(chipStyle("QPushButton", toneOf(action)));
}

} // namespace tfloupe
