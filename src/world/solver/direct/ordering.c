// Minimum degree (Tinney and Walker): the body with the fewest neighbours goes next, and its neighbours become each
// other's. A tree is peeled from its leaves and gains no edges; a loop gains one for each body.
#include "world/solver/direct/ordering.h"

// One end of an edge, in the list of the body at its other end; or a body in the list of those of one degree.
typedef struct Mention {
    uint32_t vertex, next;
} Mention;

typedef struct Vertex {
    uint32_t first, degree;
    uint32_t place; // In the order, or NONE.
    uint32_t row;
} Vertex;

// Lists are not tidied when a body goes or its degree changes; whoever reads them skips what is stale.
typedef struct Graph {
    Vertex *vertices;
    Mention *mentions;
    uint32_t mention_count, edges_left;
    uint32_t by_degree[GREATEST_DEGREE + 1];
} Graph;

const size_t ordering_bytes =
    MEMBERS_PER_BOND * sizeof(Vertex) + (MEMBERS_PER_BOND + 3 * EDGES_PER_BOND) * sizeof(Mention);

static void mention(Graph *graph, uint32_t *list, uint32_t vertex) {
    graph->mentions[graph->mention_count] = (Mention){vertex, *list};
    *list = graph->mention_count++;
}

static void queue(Graph *graph, uint32_t vertex) {
    if (graph->vertices[vertex].degree <= GREATEST_DEGREE)
        mention(graph, &graph->by_degree[graph->vertices[vertex].degree], vertex);
}

// Drops the stale mentions at the head of a list, and gives what is left.
static uint32_t *skip_stale(const Graph *graph, uint32_t *list) {
    while (*list != NONE && graph->vertices[graph->mentions[*list].vertex].place != NONE)
        *list = graph->mentions[*list].next;
    return list;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define EACH_NEIGHBOUR(at, graph, of)                                                 \
    for (uint32_t *at = skip_stale(graph, &(graph)->vertices[of].first); *at != NONE; \
         at = skip_stale(graph, &(graph)->mentions[*at].next))
// NOLINTEND(bugprone-macro-parentheses)

static bool link_up(Graph *graph, uint32_t a, uint32_t b) {
    bool a_has_fewer = graph->vertices[a].degree < graph->vertices[b].degree;
    EACH_NEIGHBOUR(at, graph, a_has_fewer ? a : b) {
        if (graph->mentions[*at].vertex == (a_has_fewer ? b : a))
            return true;
    }
    if (graph->edges_left == 0)
        return false;
    --graph->edges_left;
    mention(graph, &graph->vertices[a].first, b);
    mention(graph, &graph->vertices[b].first, a);
    ++graph->vertices[a].degree, ++graph->vertices[b].degree;
    return true;
}

static uint32_t take_next(Graph *graph) {
    for (uint32_t degree = 0; degree <= GREATEST_DEGREE; ++degree) {
        for (uint32_t *list = &graph->by_degree[degree]; *skip_stale(graph, list) != NONE;) {
            Mention head = graph->mentions[*list];
            *list = head.next;
            if (graph->vertices[head.vertex].degree == degree)
                return head.vertex;
        }
    }
    return NONE;
}

static bool eliminate(Graph *graph, uint32_t vertex, uint32_t *neighbours) {
    uint32_t count = 0;
    EACH_NEIGHBOUR(at, graph, vertex) { --graph->vertices[neighbours[count++] = graph->mentions[*at].vertex].degree; }
    for (uint32_t i = 0; i < count; ++i)
        for (uint32_t k = 0; k < i; ++k)
            if (!link_up(graph, neighbours[i], neighbours[k]))
                return false;
    for (uint32_t i = 0; i < count; ++i)
        queue(graph, neighbours[i]);
    return true;
}

static Graph graph_of(const Cluster *cluster, const Bond *bonds, const Fellow *members, void *space) {
    Graph graph = {space, (Mention *)((Vertex *)space + cluster->member_count),
                   .edges_left = EDGES_PER_BOND * cluster->bond_count};
    for (uint32_t degree = 0; degree <= GREATEST_DEGREE; ++degree)
        graph.by_degree[degree] = NONE;
    for (uint32_t i = 0; i < cluster->member_count; ++i)
        graph.vertices[i] = (Vertex){NONE, 0, NONE, members[i].row};
    for (const Bond *bond = bonds; bond < bonds + cluster->bond_count; ++bond)
        if (bond->members[0] != NONE && bond->members[1] != NONE)
            link_up(&graph, bond->members[0], bond->members[1]);
    for (uint32_t i = 0; i < cluster->member_count; ++i)
        queue(&graph, i);
    return graph;
}

bool order_cluster(const Schedule *schedule, Cluster *cluster, void *space) {
    Bond *bonds = schedule->bonds + cluster->first_bond;
    Fellow *members = schedule->members + MEMBERS_PER_BOND * (size_t)cluster->first_bond;
    uint32_t *edges = schedule->edges + EDGES_PER_BOND * (size_t)cluster->first_bond;
    Graph graph = graph_of(cluster, bonds, members, space);
    for (uint32_t place = 0; place < cluster->member_count; ++place) {
        uint32_t next = take_next(&graph);
        if (next == NONE)
            return false;
        Vertex *vertex = &graph.vertices[next];
        vertex->place = place;
        members[place] = (Fellow){vertex->row, cluster->edge_count, vertex->degree};
        if (!eliminate(&graph, next, edges + cluster->edge_count))
            return false;
        cluster->edge_count += vertex->degree;
    }
    for (uint32_t i = 0; i < cluster->edge_count; ++i)
        edges[i] = graph.vertices[edges[i]].place;
    for (uint32_t i = 0; i < 2 * cluster->bond_count; ++i) {
        uint32_t *member = &bonds[i / 2].members[i % 2];
        *member = *member == NONE ? NONE : graph.vertices[*member].place;
    }
    return true;
}
