// Gives a peer engine the command line and output of `cairn run` (see docs/command-line.md).
#pragma once
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <malloc.h>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <string>
#include <vector>

using Json = nlohmann::json;
using Clock = std::chrono::steady_clock;

[[noreturn]] inline void unsupported(const std::string& what) {
    std::fprintf(stderr, "unsupported: %s\n", what.c_str());
    std::exit(4);
}

inline Json field(const Json& object, const char* key, Json fallback) {
    return object.contains(key) ? object[key] : fallback;
}

inline double microseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

inline double percentile(std::vector<double> values, double fraction) {
    std::sort(values.begin(), values.end());
    return values[std::min(values.size() - 1, size_t(fraction * values.size()))];
}

inline Json load_scene(const char* path) {
    Json scene = Json::parse(std::ifstream(path));
    for (Json& body : scene["bodies"])
        for (Json& collider : body["colliders"])
            if (collider["shape"].is_string()) collider["shape"] = Json(scene["shapes"][collider["shape"].get<std::string>()]);
    return scene;
}

// A ray, or with a radius a ball, as queries.py writes it. The direction has unit length.
struct Cast {
    float origin[3], direction[3], distance, radius;
};

// `RUNNER cast SCENE CASTS...` prints a line for each file: the time of one cast, and how far each went, or -1.
template <class Engine> int time_casts(Engine& engine, int argc, char** argv) {
    for (int tick = 0; tick < 40; ++tick) engine.step();
    engine.ready_for_casts();
    for (int i = 3; i < argc; ++i) {
        std::vector<Cast> casts;
        std::ifstream file(argv[i], std::ios::binary);
        for (Cast cast; file.read(reinterpret_cast<char*>(&cast), sizeof cast);) casts.push_back(cast);
        std::vector<float> distances(casts.size());
        // As in queries.c, each run of casts counts at its best.
        const size_t run = 256;
        std::vector<double> bests((casts.size() + run - 1) / run, INFINITY);
        for (int pass = 0; pass < 9; ++pass) {
            for (size_t first = 0; first < casts.size(); first += run) {
                const auto start = Clock::now();
                for (size_t k = first; k < std::min(first + run, casts.size()); ++k)
                    distances[k] = casts[k].distance * engine.fraction_of(casts[k]);
                bests[first / run] = std::min(bests[first / run], microseconds_since(start));
            }
        }
        const double best = std::accumulate(bests.begin(), bests.end(), 0.0);
        for (float& distance : distances) distance = distance < 0 ? -1 : distance;
        std::puts(Json{{"ns", 1000 * best / casts.size()}, {"distances", distances}}.dump().c_str());
    }
    return 0;
}

// A line of /proc/self/status.
inline double status_bytes(const std::string& name) {
    std::ifstream file("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; file >> word;)
        if (word == name) file >> kibibytes;
    return 1024 * kibibytes;
}

// `RUNNER memory SCENE --steps N` prints the most resident memory that the world adds, as measure/memory.c does.
template <class Engine> int print_memory(Engine& engine, int steps, double before) {
    for (int tick = 0; tick < steps; ++tick) engine.step();
    std::puts(Json{{"resident_bytes", status_bytes("VmHWM:") - before}}.dump().c_str());
    return 0;
}

template <class Engine> int run(int argc, char** argv) {
    const std::string command = argv[1];
    if (command != "memory") {
        // Keep freed memory, so that a peer's snapshot is not charged for page faults.
        mallopt(M_TRIM_THRESHOLD, 1 << 30);
        mallopt(M_MMAP_MAX, 0);
    }
    std::map<std::string, int> option{{"--steps", 600}, {"--threads", 1}, {"--every", 0}, {"--rollback", 0}};
    for (int i = 3; i + 1 < argc; ++i)
        if (option.count(argv[i])) option[argv[i]] = std::stoi(argv[i + 1]);
    const Json scene = load_scene(argv[2]);
    if (scene.value("dimension", 3) != Engine::dimension) unsupported("dimension");

    const double parsed_bytes = status_bytes("VmRSS:");
    Engine engine(scene, option["--threads"]);
    std::map<std::string, int> index;
    for (const Json& body : scene["bodies"]) index[body["id"]] = engine.add_body(body);
    for (const Json& joint : field(scene, "joints", Json::array()))
        engine.add_joint(joint, index.at(joint["body_a"]), index.at(joint["body_b"]));
    engine.ready();
    if (command == "cast") return time_casts(engine, argc, argv);
    if (command == "memory") return print_memory(engine, option["--steps"], parsed_bytes);

    const Json actions = field(scene, "actions", Json::array());
    std::vector<double> step_ms, capture_us, restore_us;
    size_t checkpoint_bytes = 0;
    for (int tick = 1; tick <= option["--steps"]; ++tick) {
        for (const Json& action : actions) {
            if (action["tick"] != tick) continue;
            if (action.contains("gravity")) engine.set_gravity(action["gravity"]);
            if (action.contains("remove")) {
                engine.remove_body(index.at(action["remove"]));
                index.erase(action["remove"].template get<std::string>());
            }
        }
        auto start = Clock::now();
        engine.step();
        step_ms.push_back(microseconds_since(start) / 1000);
        if (option["--rollback"]) {
            start = Clock::now();
            checkpoint_bytes = engine.capture();
            capture_us.push_back(microseconds_since(start));
            start = Clock::now();
            engine.restore();
            restore_us.push_back(microseconds_since(start));
        }

        const bool last = tick == option["--steps"];
        if (!last && !(option["--every"] && tick % option["--every"] == 0)) continue;
        Json line{{"tick", tick}, {"bodies", Json::array()}};
        for (const Json& body : scene["bodies"]) {
            if (body.value("kind", "dynamic") == "static" || !index.count(body["id"])) continue;
            line["bodies"].push_back(engine.read_body(index[body["id"]]));
            line["bodies"].back()["id"] = body["id"];
        }
        if (last)
            line["step_ms"] = {{"mean", std::accumulate(step_ms.begin(), step_ms.end(), 0.0) / tick},
                               {"p50", percentile(step_ms, 0.5)},
                               {"p95", percentile(step_ms, 0.95)},
                               {"p99", percentile(step_ms, 0.99)}};
        if (last && option["--rollback"])
            line["rollback"] = {{"capture_us", percentile(capture_us, 0.5)},
                                {"restore_us", percentile(restore_us, 0.5)},
                                {"bytes", checkpoint_bytes}};
        std::puts(line.dump().c_str());
    }
    return 0;
}
