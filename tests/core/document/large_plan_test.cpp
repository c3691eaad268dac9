#include "core/document/json_index.h"
#include "core/document/json_outline.h"
#include "core/document/large_plan.h"
#include "core/value/limits.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

using namespace tfloupe;

class LargePlanTest : public QObject {
    Q_OBJECT

    /// The recorded plan, with a long string in each of its large members.
    static QByteArray padded(qsizetype bytes) {
        QByteArray plan = test::readBytes(test::dataPath("large/plan.json"));
        for (const QByteArray& member : {QByteArray("\"planned_values\""), QByteArray("\"prior_state\"")})
            plan.insert(plan.indexOf('{', plan.indexOf(member)) + 1, "\"pad\":\"" + QByteArray(bytes, 'x') + "\",");
        return plan;
    }

    static std::string listed(const Document& document) {
        std::string text;
        for (const Entry& entry : document.entries)
            text += fmt::format("{} {} {} {} {} {} {} {} {}\n", entry.id, static_cast<int>(entry.section),
                                entry.address, entry.module, entry.provider, entry.verbs, entry.statedReason,
                                entry.hasSensitiveMarks, entry.json);
        for (const auto& [name, json] : document.members)
            text += fmt::format("{} {} {}\n", name, json.size(), json.substr(0, 20));
        return text;
    }

    static std::string outcomeOf(const QByteArray& plan) {
        const Bytes::Shared bytes = Bytes::copyOf(plan.toStdString());
        const auto document = indexJson(bytes, bytes->view());
        return document ? "opens" : document.error().message;
    }

private Q_SLOTS:
    void initTestCase() {
#ifndef __SSE2__
        QSKIP("This processor reads every plan from end to end.");
#endif
    }

    void hasTheIndexThatReadingFromEndToEndGives() {
        const Bytes::Shared bytes = Bytes::copyOf(padded(limits::mebibyte).toStdString());
        QVERIFY(indexLargePlan(bytes, bytes->view(), {}));
        const auto inParallel = indexJson(bytes, bytes->view());
        const auto fromEndToEnd = indexJson(bytes, bytes->view(), {}, Nesting::Checked);
        QVERIFY(inParallel && fromEndToEnd && (*inParallel)->entries.size() > 40);
        QVERIFY(listed(**inParallel) == listed(**fromEndToEnd));
    }

    void isRefusedForWhatASmallPlanIs_data() {
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        const auto row = [](const char* name, const QByteArray& after, const QByteArray& from, const QByteArray& to) {
            QTest::newRow(name) << after << from << to;
        };
        row("a wrapped line", "planned_values", "address", "add\nress");
        row("another encoding", "planned_values", "address", "\xe9");
        row("too deep", "planned_values", "{", "{\"a\":" + QByteArray(300, '[') + QByteArray(300, ']') + ',');
        row("no comma between members", "format_version", ",", "");
        row("a number among the changes", "resource_changes", "[", "[1,");
        row("no colon in a change", "resource_changes", "\"address\":", "\"address\"");
        row("no colon in the state", "prior_state", "\"root_module\":", "\"root_module\"");
        row("no colon in the configuration", "\"configuration\":{\"provider", "\"root_module\":", "\"root_module\"");
        row("a bracket too many", "resource_changes", "[", "[[");
    }

    void isRefusedForWhatASmallPlanIs() {
        QFETCH(QByteArray, after);
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        const auto damaged = [&](QByteArray plan) {
            return plan.replace(plan.indexOf(from, plan.indexOf(after)), from.size(), to);
        };
        QVERIFY(outcomeOf(damaged(padded(1))) != "opens");
        QCOMPARE(outcomeOf(damaged(padded(limits::mebibyte))), outcomeOf(damaged(padded(1))));
    }

    void outlineFollowsEscapesAcrossBlocks() {
        constexpr std::string_view part = R"({"a\\":"\\\"]}\\\\","b":["[\""]})";
        for (std::size_t shift = 0; shift < 130; ++shift) {
            const std::string text = '"' + std::string(shift, 'x') + "[]\"";
            const std::string list = fmt::format("[{0}, 1, {0}]", part);
            const Bytes::Shared bytes = Bytes::copyOf(fmt::format(R"({{"s":{}, "l\u0061":{} ,"n":2}} )", text, list));
            const std::vector<OutlinedMember> members =
                outlineJsonObject(bytes->view()).value_or(std::vector<OutlinedMember>());
            QCOMPARE(members.size(), 3U);
            QVERIFY(members[0].json == text && members[1].json == list && members[2].json == "2");
            QCOMPARE(members[1].name, "la");
            QVERIFY(members[1].parts == std::vector({part, part}));
        }
    }

    void outlineRefusesWhatIsNotOneObject() {
        for (const char* text :
             {"", "[]", "{", "}{", R"({"a":[})", R"({"a":"})", "{} x", "{}{}", R"({"a":[] []})", "x{}"})
            QVERIFY2(!outlineJsonObject(Bytes::copyOf(text)->view()), text);
    }
};

TFLOUPE_TEST(LargePlanTest)
#include "large_plan_test.moc"
