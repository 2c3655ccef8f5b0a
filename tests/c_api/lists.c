#include "lists.h"

#include <string.h>

int is_list(const uint32_t* indices, size_t count, const char* digits) {
    int equal = count == strlen(digits);
    for (size_t i = 0; equal && i < count; ++i) {
        equal = indices[i] == (uint32_t)(digits[i] - '0');
    }
    return equal;
}

static int32_t receive(void* context, size_t count) {
    gatherer* into = context;
    for (size_t i = 0; i < count && into->count < into->wanted; ++i) {
        into->all[into->count++] = into->piece[i];
    }
    return into->count < into->wanted;
}

frusta_piece_receiver gather(gatherer* into, const uint32_t* piece) {
    *into = (gatherer){.piece = piece, .wanted = sizeof into->all / sizeof into->all[0]};
    return (frusta_piece_receiver){receive, into};
}
