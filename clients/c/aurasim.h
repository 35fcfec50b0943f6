/* aurasim for C99: a whole server inside your process, with no socket and no thread of its own.
 *
 * Send it the protocol's requests and take its answers, as protobuf or JSON. Typed calls serve a host's
 * hot path. docs/c.md is the guide, and docs/protocol.md has the requests.
 *
 * Use the clients of one aurasim_open() from one thread at a time. No exception leaves these functions. One
 * that fails has changed nothing, unless it returns AURASIM_FAILED. */
#ifndef AURASIM_H
#define AURASIM_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum aurasim_status {
    AURASIM_OK = 0,
    AURASIM_EMPTY = 1,         /* No message waits. */
    AURASIM_SHORT_BUFFER = -1, /* The size or the count says what is needed. Call again with that much. */
    AURASIM_INVALID = -2,      /* A null pointer, or input that cannot be used. */
    AURASIM_FAILED = -3        /* Memory ran out, or a recording could not be ended. */
} aurasim_status;

/* Why this thread's last call returned a status below 0. Never null. Valid until its next call. */
const char* aurasim_error(void);

/* One connection to one match, as an admin. */
typedef struct aurasim_client aurasim_client;

/* A file of game data, such as "Units/UnitBalance.slk". */
typedef struct aurasim_file {
    const char* path;
    const void* bytes;
    size_t size;
} aurasim_file;

/* Starts a server and joins its default match, which plays ticks on request. `options` is the JSON of
 * aurasim.v1.HostOptions, or null. The files are copied. With no files and no "data", it uses the demo data.
 */
aurasim_status aurasim_open(const char* options, const aurasim_file* files, size_t file_count,
                            aurasim_client** client);

/* Joins a match of the same server, such as a fork or a replay. */
aurasim_status aurasim_join(aurasim_client* other, const char* match, aurasim_client** client);

/* Frees the client, which may be null. The last one of a server closes its matches and ends their recordings.
 */
aurasim_status aurasim_close(aurasim_client* client);

/* The server's warnings and errors since the last call, a line each. Never null. Valid until the next call.
 */
const char* aurasim_log(aurasim_client* client);

typedef enum aurasim_format { AURASIM_PROTOBUF = 0, AURASIM_JSON = 1 } aurasim_format;

/* Carries out one aurasim.v1.Request. It needs no hello and no length before it. A request that the server
 * refuses still gives AURASIM_OK here, and `error` as its answer. */
aurasim_status aurasim_send(aurasim_client* client, aurasim_format format, const void* request, size_t size);

/* Takes the next aurasim.v1.Response, in the format of the last request. JSON ends with a zero byte, which
 * `size` counts. */
aurasim_status aurasim_receive(aurasim_client* client, void* buffer, size_t capacity, size_t* size);

/* These copy a save or a recording out and in. The name is that in the protocol, with ".save" or
 * ".recording". End a recording before you read it. Writing replaces a save, and never a recording. */
aurasim_status aurasim_read_file(aurasim_client* client, const char* name, void* buffer, size_t capacity,
                                 size_t* size);
aurasim_status aurasim_write_file(aurasim_client* client, const char* name, const void* bytes, size_t size);

/* Plays that many ticks of 0.1 s. */
aurasim_status aurasim_step(aurasim_client* client, uint32_t ticks);

/* A copy of a match's world in memory, for rollback. */
typedef struct aurasim_state aurasim_state;

/* Copies the world as it is now. Free the copy with aurasim_free_state(), which takes null too. */
aurasim_status aurasim_snapshot(aurasim_client* client, aurasim_state** state);
void aurasim_free_state(aurasim_state* state);

/* Returns to a copy, which must be of this match. One copy can be restored any number of times. */
aurasim_status aurasim_restore(aurasim_client* client, const aurasim_state* state);

/* A hash of the whole world, the same on every machine. Peers compare it to find a desync. */
aurasim_status aurasim_hash(aurasim_client* client, uint64_t* hash);

typedef struct aurasim_position {
    uint32_t unit;
    double x, y;
} aurasim_position;

/* Gives `place` to each unit that is not there already, to a thousandth. So a unit that stands still keeps
 * its Shadow Meld. The dead and scenery are passed over. If another cannot be placed, none is. */
aurasim_status aurasim_place(aurasim_client* client, const aurasim_position* positions, size_t count);

enum {
    AURASIM_HIDDEN = 1,
    AURASIM_INVISIBLE = 2,
    AURASIM_DEAD = 4,
    AURASIM_INVULNERABLE = 8,
    AURASIM_HAS_ORDER = 16
};

typedef struct aurasim_unit {
    uint32_t unit;
    uint32_t type; /* Ids are their four characters, the first one highest. */
    int32_t owner;
    uint32_t flags;
    double x, y, life, max_life, mana, max_mana, armor, move_speed, attack_speed;
} aurasim_unit;

/* All units but scenery, by ascending id. */
aurasim_status aurasim_observe(aurasim_client* client, aurasim_unit* units, size_t capacity, size_t* count);

enum { AURASIM_STUNNED = 1, AURASIM_HELD = 2, AURASIM_DISARMED = 4, AURASIM_MAGIC_IMMUNE = 8 };

/* What a host's own combat needs. A blow deals roll * (1 + damage_bonus) + damage_flat before armor. The
 * weapon is the unit's first. The dead have only `unit` and `level`. */
typedef struct aurasim_stats {
    uint32_t unit;
    int32_t level;
    uint32_t statuses;
    double life_regen, mana_regen; /* Net, per second. */
    double damage_bonus, damage_flat, lifesteal, thorns, thorns_flat, miss_chance;
    double least_roll, greatest_roll, range, cooldown;
} aurasim_stats;

/* The same units as aurasim_observe() gives, in the same order. */
aurasim_status aurasim_observe_stats(aurasim_client* client, aurasim_stats* stats, size_t capacity,
                                     size_t* count);

typedef enum aurasim_event_kind {
    AURASIM_RESET =
        1, /* Forget all units, buffs and effects. The events after it tell those that there are. */
    AURASIM_UNIT_SPAWN,
    AURASIM_UNIT_REMOVE,
    AURASIM_UNIT_DEATH,
    AURASIM_UNIT_REVIVE,
    AURASIM_UNIT_CHANGE,
    AURASIM_BUFF_ADD,
    AURASIM_BUFF_REMOVE,
    AURASIM_EFFECT_SPAWN,
    AURASIM_EFFECT_DESTROY
} aurasim_event_kind;

/* A field that does not belong to its kind is 0 or "". Texts are valid until the client's next
 * aurasim_events(). */
typedef struct aurasim_event {
    aurasim_event_kind kind;
    uint32_t tick;
    uint32_t unit;
    int32_t owner;   /* For a spawn and a change. */
    uint32_t id;     /* The unit's type, or the buff. */
    uint32_t family; /* For a buff and an effect. */
    int32_t is_scenery, is_source;
    uint64_t effect;
    double x, y;
    const char *icon, *model, *attach, *sound;
} aurasim_event;

/* The events that bring what the host shows up to date. They are those of the ticks played since the last
 * call. After a restore or a seek, and when those ticks are no longer kept, they are only the differences.
 * They start with AURASIM_RESET in the first call, and after a restore to other rules. No effect id that a
 * client is told ever names a second effect. */
aurasim_status aurasim_events(aurasim_client* client, aurasim_event* events, size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
