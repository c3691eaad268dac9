#pragma once

#include "ui/models/session.h"

namespace tfloupe {

/// What a user comes for.
enum class Purpose : std::uint8_t { Review, Diagnose, Learn };

/// What the window shows: beside the list the entry, the verdict, the diagnosis or the edits; or in place of both, how
/// to start or the lessons.
enum class View : std::uint8_t { Attribute, Overview, Idempotency, Edits, Start, Lessons };

/// Which view is shown and to what purpose, and the way back through all that was shown of the open file.
class Navigation : public QObject {
    Q_OBJECT

public:
    Navigation(Session& session, QObject* parent);

    View view() const { return place_.view; }
    /// None on the first page, which offers all three.
    std::optional<Purpose> purpose() const { return place_.purpose; }
    /// The entry's tab, by position.
    int tab() const { return place_.tab; }

    /// An entry is shown to the purpose that led to it.
    void show(View view);
    void showTab(int tab);
    /// Shows the view that it starts from.
    void pursue(Purpose purpose);
    /// The file that is opened next is for this.
    void intend(Purpose purpose) { intended_ = purpose; }
    /// Forgets the way back, and shows the view that suits what was just opened.
    void begin(bool isLesson);

    bool canGo(int steps) const;
    /// Back is -1, forward is 1.
    void go(int steps);

Q_SIGNALS:
    void changed();

private:
    struct Place {
        View view = View::Start;
        std::optional<Purpose> purpose;
        int tab = 0;
        EntryRef entry;
        std::string rowId;

        bool isSameStep(const Place& other) const;
    };

    View homeOf(Purpose purpose) const;
    void moveTo(Place place);
    void followEntry(EntryRef entry);
    void record();

    Session& session_;
    Place place_;
    std::optional<Purpose> intended_;
    std::vector<Place> steps_{place_};
    std::ptrdiff_t position_ = 0;
};

} // namespace tfloupe
