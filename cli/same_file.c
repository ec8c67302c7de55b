// A file that exists is known by its inode, and one that does not by its folder's inode and its name.
#include "same_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_same_inode(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static const char *name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static char *copy_folder(const char *path) {
    return name_in(path) == path ? strdup(".") : strndup(path, (size_t)(name_in(path) - path));
}

bool is_same_file(const char *first, const char *second) {
    if (!first || !second)
        return false;
    if (strcmp(first, second) == 0 || is_same_inode(first, second))
        return true;
    if (strcmp(name_in(first), name_in(second)) != 0)
        return false;
    char *folders[] = {copy_folder(first), copy_folder(second)};
    bool same = folders[0] && folders[1] && is_same_inode(folders[0], folders[1]);
    free(folders[0]);
    free(folders[1]);
    return same;
}
