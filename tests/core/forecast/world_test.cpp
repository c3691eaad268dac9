#include "core/forecast/world.h"
#include "tests/support/suite.h"

using namespace tfloupe;
using namespace tfloupe::lifecycle;

class WorldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aResultThatNeedsEveryDoubtTurnedIsStillFound() {
        for (const std::size_t doubts : {2, 9, 40}) {
            const auto anyIsLeft = consensusOf([&](World& world) {
                bool isLeft = false;
                for (std::size_t i = 0; i < doubts; ++i)
                    isLeft |= world.assume(Doubt::Kind::StandsAlone, Path{Step::element(i)}, true);
                return isLeft;
            });
            QVERIFY(anyIsLeft.likely && anyIsLeft.doubt);
        }
    }
};

TFLOUPE_TEST(WorldTest)
#include "world_test.moc"
