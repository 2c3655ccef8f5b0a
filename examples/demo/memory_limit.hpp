#pragma once

namespace demo {

/// Holds the process to half of the machine's memory, on Linux. A damaged file may declare billions
/// of vertices, which Assimp allocates before it reads any. Linux would grant that, and then kill
/// the process; with a limit the allocation fails, and the file is refused.
void limit_memory();

} // namespace demo
