/* FRUSTA_API marks what the shared library exports. Everything else is hidden. */
#ifndef FRUSTA_EXPORT_H
#define FRUSTA_EXPORT_H

#if !defined(FRUSTA_SHARED)
#define FRUSTA_API
#elif !defined(_WIN32)
#define FRUSTA_API __attribute__((visibility("default")))
#elif defined(FRUSTA_BUILDING)
#define FRUSTA_API __declspec(dllexport)
#else
#define FRUSTA_API __declspec(dllimport)
#endif

#endif
