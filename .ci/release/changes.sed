# Where the release's C tests expect what has been changed on purpose. CHANGELOG.md has each change.

# The library may be newer than the headers.
s/frusta_version() == FRUSTA_VERSION/frusta_version() >= FRUSTA_VERSION/

# A program that was built for version 1.0 must be rebuilt.
s/^    the_size_of_version_1_0(s);/    (void)the_size_of_version_1_0;/

# A vertex's weights are divided by their sum, which is 2 here.
s/is_point(p, 0.25, 1.75, 1)/is_point(p, 0.125, 0.875, 0.5)/

# A null morph target adds nothing.
s/frusta_morph_targets_create(pointers, 3,/frusta_morph_targets_create(NULL, 3,/
