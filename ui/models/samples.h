#pragma once

#include "ui/models/navigation.h"

namespace tfloupe {

/// A plan or state that comes with the program, with its source.
struct Sample {
    /// For `--sample`.
    QString id;
    Purpose purpose = Purpose::Review;
    QString title;
    QString description;
    /// Under resources/samples.
    QString file;
    /// The failed apply's log, if it has one.
    QString log;

    Opened opened() const;
};

QList<Sample> samples();

} // namespace tfloupe
