/* A host that owns movement and combat, and leaves auras and regeneration to aurasim. It plays some ticks,
 * rolls back, and plays them again. Build it with: cc -std=c99 main.c $(pkg-config --cflags --libs aurasim)
 */
#include <aurasim.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FOUNTAIN = 1, FOOTMAN = 2, BRUTE = 3, UNITS = 3 };

static void check(aurasim_status status) {
    if (status >= AURASIM_OK) return;
    (void)fprintf(stderr, "%s\n", aurasim_error());
    abort();
}

/* Sends one request as JSON, and insists that it is carried out. */
static void ask(aurasim_client* sim, const char* request) {
    char answer[1024];
    size_t size = 0;
    check(aurasim_send(sim, AURASIM_JSON, request, strlen(request)));
    check(aurasim_receive(sim, answer, sizeof answer, &size));
    if (strstr(answer, "\"error\":") == NULL) return;
    (void)fprintf(stderr, "%s\n", answer);
    abort();
}

static void draw(const aurasim_event* event) {
    if (event->kind == AURASIM_EFFECT_DESTROY)
        printf("  tick %u: take %s off unit %u\n", (unsigned)event->tick, event->model,
               (unsigned)event->unit);
    if (event->kind == AURASIM_EFFECT_SPAWN)
        printf("  tick %u: attach %s to unit %u\n", (unsigned)event->tick, event->model,
               (unsigned)event->unit);
}

/* Plays the host's own game for four seconds, and returns the footman's life. */
static double play(aurasim_client* sim) {
    aurasim_unit units[UNITS];
    aurasim_event events[64];
    size_t count = 0;
    for (int tick = 0; tick < 40; ++tick) {
        /* The footman flees to the fountain. Only positions that have changed become commands. */
        const double x = tick < 25 ? 900 - 30.0 * tick : 150;
        const aurasim_position positions[] = {{FOUNTAIN, 0, 0}, {FOOTMAN, x, 0}, {BRUTE, 1000, 0}};
        check(aurasim_place(sim, positions, UNITS));
        if (tick == 0) ask(sim, "{\"command\": {\"strike\": {\"unit\": 3, \"target\": 2, \"damage\": 200}}}");
        check(aurasim_step(sim, 1));

        check(aurasim_events(sim, events, sizeof events / sizeof events[0], &count));
        for (size_t index = 0; index < count; ++index) draw(&events[index]);
    }
    check(aurasim_observe(sim, units, UNITS, &count));
    return units[FOOTMAN - 1].life;
}

int main(void) {
    aurasim_client* sim = NULL;
    aurasim_state* start = NULL;
    uint64_t hashes[2] = {0, 0};
    check(aurasim_open(NULL, NULL, 0, &sim));
    ask(sim, "{\"command\": {\"spawn\": {\"type\": \"nfoh\", \"owner\": 15}}}");
    ask(sim, "{\"command\": {\"spawn\": {\"type\": \"hfoo\", \"x\": 900}}}");
    ask(sim, "{\"command\": {\"spawn\": {\"type\": \"obru\", \"owner\": 1, \"x\": 1000}}}");
    check(aurasim_snapshot(sim, &start));

    const double first = play(sim);
    printf("the footman has %g life\n", first);
    check(aurasim_hash(sim, &hashes[0]));
    check(aurasim_restore(sim, start));
    const double second = play(sim);
    printf("after the rollback he has %g life\n", second);

    check(aurasim_hash(sim, &hashes[1]));

    aurasim_free_state(start);
    check(aurasim_close(sim));
    return hashes[0] == hashes[1] ? EXIT_SUCCESS : EXIT_FAILURE;
}
