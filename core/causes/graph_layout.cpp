#include "core/causes/graph.h"

#include "core/system/process.h"
#include "core/value/json.h"

#include <QStringList>

namespace tfloupe {
namespace {

constexpr double pointsPerInch = 72;

/// Boxes of the measured sizes stand in for all text, so there is nothing to escape and no font to agree on.
std::string dotSourceFor(const CauseGraph& graph, const GraphMetrics& metrics) {
    std::string dot =
        "digraph { rankdir=LR; nodesep=0.2; ranksep=0.35; node [shape=box, fixedsize=true, label=\"\"];\n";
    for (std::size_t i = 0; i < graph.nodes.size(); ++i)
        dot += fmt::format("{} [width={:.3f}, height={:.3f}];\n", i, graph.nodes[i].width / pointsPerInch,
                           graph.nodes[i].height / pointsPerInch);
    for (std::size_t i = 0; i < graph.edges.size(); ++i) {
        const GraphEdge& edge = graph.edges[i];
        dot += fmt::format(R"({} -> {} [id={}, label=<<table border="0" cellpadding="0" cellspacing="0"><tr>)"
                           R"(<td width="{:.0f}" height="{:.0f}"></td></tr></table>>];)"
                           "\n",
                           edge.from, edge.to, i, metrics.widthOf(edge.label) + 4, metrics.lineHeight);
    }
    return dot + "}\n";
}

/// The last two numbers of `x,y`, `e,x,y` or a bounding box.
GraphPoint dotPoint(const QString& text) {
    return {text.section(',', -2, -2).toDouble(), text.section(',', -1).toDouble()};
}

void readDotGeometry(CauseGraph& graph, const Value& json) {
    const auto textOf = [](const Value& value) { return QString::fromStdString(value.text()); };
    const GraphPoint corner = dotPoint(textOf(json["bb"]));
    graph.width = corner.x;
    graph.height = corner.y;
    const auto flipped = [&](const QString& text) {
        const GraphPoint point = dotPoint(text);
        return GraphPoint{point.x, graph.height - point.y};
    };
    for (const Value& object : json["objects"].elements()) {
        GraphNode& node = graph.nodes[textOf(object["name"]).toUInt() % graph.nodes.size()];
        const GraphPoint centre = flipped(textOf(object["pos"]));
        node.topLeft = {centre.x - node.width / 2, centre.y - node.height / 2};
    }
    for (const Value& object : json["edges"].elements()) {
        GraphEdge& edge = graph.edges[textOf(object["id"]).toUInt() % graph.edges.size()];
        edge.labelCentre = flipped(textOf(object["lp"]));
        for (const QString& point : textOf(object["pos"]).split(' ', Qt::SkipEmptyParts))
            (point.startsWith('e') ? edge.arrowTip : edge.curve.emplace_back()) = flipped(point);
    }
}

} // namespace

Result<CauseGraph> layOut(CauseGraph graph, const GraphMetrics& metrics, const Progress& progress) {
    const std::optional<std::string> own = findProgram(installedPath("libexec/tfloupe/dot"));
    const std::optional<std::string> dot = own ? own : findProgram("dot");
    if (!dot)
        return failure("Drawing the chain needs Graphviz's dot program. Install the graphviz package.");
    for (GraphNode& node : graph.nodes) {
        node.width = std::max(metrics.widthOf(node.label), metrics.widthOf(node.detail)) + 2 * metrics.lineHeight;
        node.height = 3 * metrics.lineHeight;
    }
    const Result<ProcessOutput> output =
        runProcess({.program = *dot, .arguments = {"-Tjson0"}, .input = dotSourceFor(graph, metrics)}, progress);
    if (!output)
        return failure(output.error());
    const Value json = parseJson(output->out).value_or(Value());
    if (output->exitCode != 0 || json["objects"].size() != graph.nodes.size() ||
        json["edges"].size() != graph.edges.size())
        return failure("Graphviz could not lay out the chain. {}", printable(elided(trimmed(output->err), 200)));
    readDotGeometry(graph, json);
    return graph;
}

} // namespace tfloupe
