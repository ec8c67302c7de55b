// Which fields of a definition a file names, down to the members of its groups.
//
// A selection is a run of FieldSets: the table's own, and then the selection of each group in that set, in the table's
// order. So a table without groups needs only one. Each function that returns a pointer gives the end of the run.
#pragma once

#include "base/bytes.h"
#include "base/fields.h"

// Room for all of any table.
enum { MAX_SELECTION = 32 };

FieldSet *select_all(const FieldTable *table, FieldSet *selection) INTERNAL(select_all);

// Copies the selected fields, with their switches.
const FieldSet *copy_selected(const FieldTable *table, const FieldSet *selection, const void *from, void *to)
    INTERNAL(copy_selected);

// As bytes, it is each field's tag, followed for a group by its own selection, and then a zero.
const FieldSet *write_selection(Writer *writer, const FieldTable *table, const FieldSet *selection)
    INTERNAL(write_selection);

// NULL if a tag is unknown, out of order or not allowed.
FieldSet *read_selection(Reader *reader, const FieldTable *table, FieldSet allowed, FieldSet *selection)
    INTERNAL(read_selection);
