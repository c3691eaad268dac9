#pragma once

#include "core/report/styled_text.h"
#include "ui/models/filters.h"
#include "ui/models/session.h"

#include <QWidget>

class QPushButton;

namespace tfloupe {

/// How many resources each action has. A click shows that action alone; another shows all again.
class CountChips : public QWidget {
    Q_OBJECT

public:
    CountChips(Session& session, Filters& filters);

private:
    void recount();

    Session& session_;
    Filters& filters_;
    std::map<Action, QPushButton*> chips_;
};

/// The word for an action in the window.
QString actionWord(Action action);

/// A style sheet for a rounded label or button in one of the theme's swatches.
void setChipTone(QWidget& chip, Tone tone);

} // namespace tfloupe
