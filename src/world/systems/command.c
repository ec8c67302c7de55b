// Checks and runs what the game tells objects to do.
#include "world/systems/command.h"

#include "base/field_copies.h"
#include "world/edits/transaction.h"

static const char *const common_names[] = {"create", "set", "remove"};

const char *command_name(const Kind *kind, uint32_t command) {
    return command < COMMAND_CREATE ? kind->commands[command].name : common_names[command - COMMAND_CREATE];
}

uint32_t command_named(const Kind *kind, const char *name) {
    for (uint32_t command = 0; command <= COMMAND_REMOVE; ++command)
        if ((command < kind->command_count || command >= COMMAND_CREATE) &&
            strcmp(command_name(kind, command), name) == 0)
            return command;
    return NONE;
}

const FieldTable *command_arguments(const Kind *kind, uint32_t command) {
    return command < COMMAND_CREATE    ? kind->commands[command].arguments
           : command == COMMAND_REMOVE ? NULL
                                       : kind->settings;
}

cn_status command_import(World *world, const FieldTable *table, const void *given, Arguments *arguments) {
    size_t size = 0;
    TRY(definition_widen(table, given, arguments, &world->error));
    TRY(fields_measure(table, arguments, &size, &world->error));
    TRY(world_reserve_scratch(world, SCRATCH_ARGUMENTS, size, 1));
    fields_adopt(table, arguments, world->scratch[SCRATCH_ARGUMENTS].data);
    return fields_check(table, arguments, &world->error);
}

static cn_status create(World *world, const Call *call) {
    uint32_t id;
    TRY(object_add(world, call->kind, call->arguments, &id));
    if (call->kind->create)
        TRY(call->kind->create(world, id, (void *)object_def(world, id)));
    object_digest_settings(world, id);
    if (call->created)
        *call->created = object_id(world, id);
    return CN_OK;
}

static cn_status run(World *world, const Call *call) {
    if (call->command == COMMAND_CREATE)
        return create(world, call);
    uint32_t id;
    TRY(object_resolve(world, call->kind, "id", call->id, &id));
    if (call->command == COMMAND_SET)
        return object_redefine(world, id, call->arguments);
    if (call->command == COMMAND_REMOVE) {
        object_remove(world, id, false);
        return CN_OK;
    }
    const Command *command = &call->kind->commands[call->command];
    Arguments arguments = {0};
    if (command->arguments)
        TRY(command_import(world, command->arguments, call->arguments, &arguments));
    return command->run ? command->run(world, id, &arguments)
                        : call->kind->supply(world, id, &arguments, call->colliders, call->collider_count);
}

cn_status edit_command(World *world, const Call *call) {
    if (!call->kind)
        return REFUSE(world, CN_INVALID_ARGUMENT, "kind", "is missing");
    bool is_compound = call->command < COMMAND_CREATE ? call->kind->commands[call->command].is_compound
                                                      : call->command != COMMAND_REMOVE;
    return is_compound ? edit_atomically(world, call, run) : run(world, call);
}

cn_status object_create(World *world, const Kind *kind, const void *def, uint64_t *id) {
    return world_call(world,
                      &(Call){EDIT_COMMAND, .kind = kind, .command = COMMAND_CREATE, .arguments = def, .created = id});
}

cn_status object_command(World *world, const Kind *kind, uint64_t id, uint32_t command, const void *arguments) {
    return world_call(world, &(Call){EDIT_COMMAND, id, .kind = kind, .command = command, .arguments = arguments});
}
