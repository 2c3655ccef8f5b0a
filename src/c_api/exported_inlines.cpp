// The symbols of the headers' inline functions, for languages that cannot compile them.
//
// Such a caller has made room for the struct of version 1.1. If one grows, the symbol must go on
// returning that one.
#define FRUSTA_EXPORT_INLINES
#include <frusta/frusta.h>
