// One child answers query after query. A fork for each would cost more than most queries do, as Z3
// writes all over its tables. The child is replaced after a failure, and before it has grown much.
#include "verify/solver.h"

#include <sys/socket.h>
#include <unistd.h>

#include "semantics/terms/packing.h"
#include "verify/solver_child.h"

enum { SOLVER_MEGABYTES = 4096, MOST_QUERIES = 400, MOST_FORMULA_BYTES = 16 << 20 };

struct Solver {
  char *dump_directory;
  unsigned query_count;
  Isolate *child; // null until a query needs one
  pid_t owner;    // a fork of the child's parent starts its own
  int sockets[2];
  size_t queries, formula_bytes; // that the child has had
};

Solver *solver_new(const char *dump_directory) {
  Solver *solver = g_new0(Solver, 1);
  solver->dump_directory = g_strdup(dump_directory);
  return solver;
}

void solver_rest(Solver *solver) {
  if (!solver->child)
    return;
  close(solver->sockets[0]);
  if (solver->owner == getpid()) {
    g_auto(Isolated) end = isolate_finish(solver->child);
    (void)end;
  }
  solver->child = NULL;
}

void solver_free(Solver *solver) {
  solver_rest(solver);
  g_free(solver->dump_directory);
  g_free(solver);
}

static void serve(Channel *channel, void *data) {
  Solver *solver = data;
  close(solver->sockets[0]);
  solver_serve(channel, solver->sockets[1], solver->dump_directory);
}

static bool has_child(Solver *solver) {
  if (solver->owner != getpid() || solver->queries >= MOST_QUERIES ||
      solver->formula_bytes > MOST_FORMULA_BYTES)
    solver_rest(solver);
  if (solver->child)
    return true;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, solver->sockets))
    return false;
  solver->owner = getpid();
  solver->queries = solver->formula_bytes = 0;
  solver->child = isolate_start(
      serve, solver,
      (IsolateLimits){.counts_cpu_time = true, .megabytes = SOLVER_MEGABYTES, .silent = true});
  close(solver->sockets[1]);
  return true;
}

static bool send_all(int socket, const void *bytes, size_t length) {
  for (const char *next = bytes; length;) {
    ssize_t sent = TEMP_FAILURE_RETRY(send(socket, next, length, MSG_NOSIGNAL));
    if (sent < 0)
      return false;
    next += sent;
    length -= sent;
  }
  return true;
}

static bool await_bytes(Isolate *child, size_t count) {
  while (isolate_received(child)->len < count && !isolate_is_over(child))
    isolate_wait(&child, 1);
  return isolate_received(child)->len >= count;
}

static bool receive_reply(Isolate *child, Answer *answer, World *model) {
  SolverReply reply;
  GString *bytes = isolate_received(child);
  if (!await_bytes(child, sizeof reply))
    return false;
  memcpy(&reply, bytes->str, sizeof reply);
  if (!await_bytes(child, sizeof reply + reply.model_size))
    return false;
  SolverAssignment assignment;
  for (size_t next = sizeof reply; next < bytes->len;
       next += solver_assignment_size(assignment.count)) {
    memcpy(&assignment, bytes->str + next, MIN(sizeof assignment, bytes->len - next));
    world_set(model, &assignment.type, assignment.count, assignment.at, assignment.value);
  }
  g_string_truncate(bytes, 0);
  *answer = reply.answer;
  return true;
}

Answer solver_check(Solver *solver, Terms *terms, Term formula, Encoding encoding,
                    unsigned milliseconds, const char *name, World *model) {
  if (formula->depth > TERM_MAXIMUM_DEPTH || !has_child(solver))
    return ANSWER_UNKNOWN;
  g_autoptr(GByteArray) packed = g_byte_array_new();
  term_pack(packed, formula);
  SolverRequest request = {encoding, terms->index_width, ++solver->query_count, packed->len};
  g_strlcpy(request.name, name, sizeof request.name);
  solver->queries++;
  solver->formula_bytes += packed->len;
  Answer answer = ANSWER_UNKNOWN;
  bool is_sent = send_all(solver->sockets[0], &request, sizeof request) &&
                 send_all(solver->sockets[0], packed->data, packed->len);
  isolate_restart_clock(solver->child, MAX(milliseconds, 1));
  if (!is_sent || !receive_reply(solver->child, &answer, model) || isolate_is_over(solver->child))
    solver_rest(solver);
  return answer;
}
