// The symbols of the headers' inline functions, for languages that cannot compile them.
#define FRUSTA_EXPORT_INLINES
#include <frusta/frusta.h>
