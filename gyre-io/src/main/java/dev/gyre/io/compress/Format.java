package dev.gyre.io.compress;

/** A compressed format. */
public enum Format {
    /** Deflate in zlib's wrapper, which HTTP calls {@code deflate}. */
    ZLIB,
    RAW_DEFLATE,
    GZIP,
    /** Compresses as gzip, and decompresses either. */
    GZIP_OR_ZLIB,
    BROTLI,
    ZSTANDARD
}
