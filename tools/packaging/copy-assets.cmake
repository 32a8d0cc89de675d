# Copies the folder `from` to `to`, leaving alone the files that are up to date.
file(COPY "${from}/" DESTINATION "${to}" NO_SOURCE_PERMISSIONS)
