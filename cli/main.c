// The `cairn` program.
#include "commands.h"
#include "cook/cook.h"
#include "same_file.h"

#include <stdio.h>
#include <string.h>
#ifndef __wasi__
#include <signal.h>
#endif

static const char help[] =
    "Usage: cairn run FILE [FLAG...]       Step a scene, or carry on from a save\n"
    "       cairn replay FILE [FLAG...]    Play a recording and check every tick's digest\n"
    "       cairn diff A B [FLAG...]       Name the first difference between recordings or saves\n"
    "       cairn cook IN -o OUT [FLAG...] Turn an OBJ file into a shape that loads quickly\n"
    "       cairn --help | --version\n"
    "\n"
    "Every command:\n"
    "  --json         Print the result as one line of JSON instead of the summary\n"
    "\n"
    "run, replay and diff:\n"
    "  --threads N    Workers that share each step (1)\n"
    "  --simd NAME    auto, scalar, or an instruction set: sse2, avx2, neon, simd128 (auto)\n"
    "\n"
    "run:\n"
    "  --steps N      Steps to take from where the file stands (600)\n"
    "  --every N      With --json, also print a line after every Nth step\n"
    "  --rollback N   After each step go back N ticks, step forward again and compare digests\n"
    "  --events       Also report contact, sensor and sleep events\n"
    "  --profile      Also print the mean time and work of each phase of a step\n"
    "  --verify       Build the cooked files that a scene names afresh, and refuse any that differ\n"
    "  --save FILE    Write the world at the end, with the actions still to come\n"
    "  --record FILE  Write a recording of the run\n"
    "  --picture FILE Draw the last tick as SVG\n"
    "\n"
    "run --picture:\n"
    "  --show LIST    all, or some of shapes,sensors,grids,joints,systems (these by default),\n"
    "                 bounds,contacts,mass_centres,disabled\n"
    "  --view A,B     In 3D, look from A degrees round from +Z towards +X, and B degrees up (30,25)\n"
    "  --region LIST  Draw what meets a box: its low corner and then its high one, as X,Y,Z,X,Y,Z\n"
    "  --body ID      Draw one body, with its joints and contacts\n"
    "  --size W,H     In pixels (1200,800)\n"
    "\n"
    "replay:\n"
    "  --seek TICK    Stop at this tick, and print it\n"
    "  --save FILE    Write the world where the replay stops\n"
    "\n"
    "cook:\n"
    "  --as KIND      mesh, cleaned and merged; hull; or hulls, for a concave body that moves (mesh)\n"
    "  --2d           Make a 2D hull or hulls of the model's outline, seen along z (hulls)\n"
    "  --text         Write a hull or hulls as the JSON of a scene's shape\n"
    "\n"
    "cook --as mesh:\n"
    "  --weld M       Weld vertices that are within M metres (0.0001)\n"
    "  --flat M       Take what is within M metres of a plane as flat (0.00001)\n"
    "  --keep-interior  Keep faces that lie back to back within a solid\n"
    "  --no-merge     Keep the triangles of flat regions\n"
    "  --usemtl       Give triangles the materials that the file names\n"
    "\n"
    "cook --as hull or hulls:\n"
    "  --max-vertices N  Of each hull, from 4, or 3 in 2D, to 256 (64)\n"
    "\n"
    "cook --as hulls:\n"
    "  --max-hulls N  From 1 to 256 (32)\n"
    "  --max-error M  Stop cutting once the hulls are within M metres (1/200 of the size)\n"
    "  --thickness M  Grow thinner hulls to M metres (1/500 of the size)\n"
    "  --hollow       Take the triangles as sheets, and fill nothing\n"
    "\n"
    "Exit status: 0 done; 1 a step failed, or digests or files differed; 2 bad usage or input.\n";

static ExitStatus print_help(void) {
    (void)fputs(help, stdout);
    return EXIT_DONE;
}

static ExitStatus check_output(const char *path) {
    cn_scene_error error;
    return !path || cn_disk_check_writable(path, &error) == CN_OK ? EXIT_DONE : refuse_input(&error);
}

// Only a save may give way to its own continuation.
static ExitStatus check_input_survives(const Input *input, const Options *options) {
    bool is_save = !input->scene && input->info.kind == CN_FILE_SAVE;
    if (is_same_file(input->path, options->record))
        return complain(EXIT_BAD_INPUT, "--record would overwrite the input, %s", input->path);
    if (is_same_file(input->path, options->picture.path))
        return complain(EXIT_BAD_INPUT, "--picture would overwrite the input, %s", input->path);
    if (!is_save && is_same_file(input->path, options->save))
        return complain(EXIT_BAD_INPUT, "--save would overwrite the input, %s", input->path);
    return EXIT_DONE;
}

static ExitStatus perform(Input *inputs, const Options *options) {
    static CommandBody *const bodies[COMMAND_COUNT][2] = {[COMMAND_RUN] = {cn2_run, cn3_run},
                                                          [COMMAND_REPLAY] = {cn2_run_replay, cn3_run_replay},
                                                          [COMMAND_DIFF] = {cn2_run_diff, cn3_run_diff}};
    OR_EXIT(check_output(options->save));
    OR_EXIT(check_output(options->record));
    OR_EXIT(check_output(options->picture.path));
    for (uint32_t i = 0; i < options->path_count; ++i) {
        OR_EXIT(input_open(&inputs[i], options->paths[i], options->command));
        cn_scene_file_set_verifying(inputs[i].scene, options->verify);
        OR_EXIT(check_input_survives(&inputs[i], options));
        if (inputs[i].info.dimension != inputs[0].info.dimension)
            return complain(EXIT_BAD_INPUT, "%s is %uD and %s is %uD; they cannot be compared", inputs[0].path,
                            inputs[0].info.dimension, inputs[i].path, inputs[i].info.dimension);
    }
    return bodies[options->command][inputs[0].info.dimension == 3](inputs, options);
}

static ExitStatus run_command(int count, char **arguments) {
    Options options;
    OR_EXIT(parse_options(count, arguments, &options));
    if (options.help)
        return print_help();
    Input inputs[MAX_PATHS] = {0};
    ExitStatus status = perform(inputs, &options);
    for (int i = 0; i < MAX_PATHS; ++i)
        input_close(&inputs[i]);
    return status;
}

static ExitStatus cook_command(int count, char **arguments) {
    CookOptions options;
    OR_EXIT(parse_cook_options(count, arguments, &options));
    return options.help ? print_help() : run_cook(&options);
}

static ExitStatus dispatch(int count, char **arguments) {
    if (count < 2) {
        (void)fputs(help, stderr);
        return EXIT_BAD_INPUT;
    }
    const char *command = arguments[1];
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0 || strcmp(command, "help") == 0)
        return print_help();
    if (strcmp(command, "--version") == 0) {
        (void)puts("cairn " CN_VERSION);
        return EXIT_DONE;
    }
    return (strcmp(command, "cook") == 0 ? cook_command : run_command)(count - 1, arguments + 1);
}

int main(int count, char **arguments) {
#ifdef SIGXFSZ
    // A limit on the size of files then fails a write, which is cleaned up, and does not end the program.
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
    ExitStatus status = dispatch(count, arguments);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = complain(EXIT_RUN_FAILED, "cannot write to standard output");
    return (int)status;
}
