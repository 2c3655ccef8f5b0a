/* Checks for the calls that list indices. A list is written as digits: "02" is 0 and then 2. */
#ifndef FRUSTA_TESTS_C_API_LISTS_H
#define FRUSTA_TESTS_C_API_LISTS_H

#include "check.h"

int is_list(const uint32_t* indices, size_t count, const char* digits);

/* Gathers the indices that each piece leaves at `piece`, and stops once it has `wanted`. */
typedef struct gatherer {
    const uint32_t* piece;
    size_t wanted;
    size_t count;
    uint32_t all[16];
} gatherer;

frusta_piece_receiver gather(gatherer* into, const uint32_t* piece);

/* `list`, `list_in_pieces` and `count_of` all give `digits`, which are not empty, and refuse what
 * they must. The last arguments are those that the three share. */
#define CHECK_LISTS(list, count_of, digits, ...)                                                   \
    do {                                                                                           \
        const size_t room_ = sizeof(digits) - 1;                                                   \
        uint32_t kept_[16] = {77};                                                                 \
        size_t count_ = 77;                                                                        \
        gatherer pieces_;                                                                          \
        CHECK_ERROR(list(__VA_ARGS__, kept_, room_ - 1, &count_), OUTPUT_TOO_SMALL);               \
        CHECK_ERROR(list(__VA_ARGS__, NULL, room_, &count_), NULL_POINTER);                        \
        CHECK_ERROR(list(__VA_ARGS__, kept_, room_, NULL), NULL_POINTER);                          \
        CHECK_ERROR(                                                                               \
            list##_in_pieces(__VA_ARGS__, kept_, 1, (frusta_piece_receiver){NULL, NULL}, &count_), \
            NULL_POINTER);                                                                         \
        CHECK(kept_[0] == 77 && count_ == 77);                                                     \
        CHECK_OK(count_of(__VA_ARGS__, &count_));                                                  \
        CHECK(count_ == room_);                                                                    \
        CHECK_OK(list(__VA_ARGS__, kept_, 16, &count_));                                           \
        CHECK(is_list(kept_, count_, digits));                                                     \
        CHECK_OK(list##_in_pieces(__VA_ARGS__, kept_, 1, gather(&pieces_, kept_), &count_));       \
        CHECK(count_ == room_ && is_list(pieces_.all, pieces_.count, digits));                     \
    } while (0)

/* The same for the calls on visible points whose names start with `prefix`. The first of the
 * points that are visible has the pixel's x `first_x`. */
#define CHECK_VISIBLE(prefix, digits, first_x, ...)                                                \
    do {                                                                                           \
        float x_[8];                                                                               \
        uint32_t index_[8];                                                                        \
        size_t count_ = 0;                                                                         \
        gatherer pieces_;                                                                          \
        frusta_visible_points out_ = {                                                             \
            .struct_size = sizeof out_, .count = 8, .x.first = x_, .index.first = index_};         \
        CHECK_OK(prefix##count_visible(__VA_ARGS__, &count_));                                     \
        CHECK(count_ == sizeof(digits) - 1);                                                       \
        CHECK_OK(prefix##project_visible(__VA_ARGS__, &out_, &count_));                            \
        CHECK(is_list(index_, count_, digits) && is_close(x_[0], first_x));                        \
        out_.count = 1;                                                                            \
        CHECK_OK(prefix##project_visible_in_pieces(__VA_ARGS__, &out_, gather(&pieces_, index_),   \
                                                   &count_));                                      \
        CHECK(count_ == pieces_.count && is_list(pieces_.all, count_, digits));                    \
    } while (0)

#endif
