// The top level of a PTX file: its header, variables, functions and file names.

#include <stdlib.h>

#include "sim/ptx/parser.h"

enum {
    MAX_BLOCK_THREADS = 1024,
    RESERVED_SHARED_BYTES = 512,
};

// parameters: ["(" [".param" variable {"," ".param" variable}] ")"]
static void parse_parameters(Parser *parser, Function *function, Indexes *list) {
    if (!parser_accept(parser, '(') || parser_accept(parser, ')')) {
        return;
    }
    do {
        if (!parser_accept_directive(parser, "param")) {
            parser_fail(parser, "`.param`");
        }
        uint32_t index = parse_variable(parser, SPACE_PARAM, false);
        Variable *variable = &parser->source->variables.items[index];
        variable->in_frame = !function->is_kernel;
        parser_place(parser, variable,
                     function->is_kernel ? &function->argument_bytes : &function->call_bytes);
        *LIST_PUSH(list) = index;
    } while (parser_accept(parser, ','));
    parser_expect(parser, ')');
}

// tuning: {DIRECTIVE [INTEGER {"," INTEGER}] | ".pragma" STRING ";"}
static void parse_tuning(Parser *parser, Function *function) {
    while (parser->token.kind == TOKEN_DIRECTIVE) {
        Word word = parser->token.text;
        parser_advance(parser);
        if (word_is(word, "pragma")) {
            parser_skip_past(parser, ';');
        }
        uint64_t product = 1;
        while (parser->token.kind == TOKEN_INTEGER) {
            product *= parser_count(parser, INT32_MAX);
            product = product < MAX_BLOCK_THREADS ? product : MAX_BLOCK_THREADS;
            parser_accept(parser, ',');
        }
        if (word_is(word, "maxntid") || word_is(word, "reqntid")) {
            function->max_threads = (uint32_t)product;
        }
        function->clustered |= word_is(word, "reqnctapercluster") && product > 1;
    }
}

// function: parameters NAME parameters tuning (";" | body)
static void parse_function(Parser *parser, bool is_kernel) {
    Source *source = parser->source;
    size_t outer_names = parser->names.count;
    Function function = {.is_kernel = is_kernel};
    bool linked = parser->linking;
    parser->linking = false;
    parse_parameters(parser, &function, &function.results);
    Word word = parser_name(parser);
    function.name = mem_strndup(word.start, word.length);
    parse_parameters(parser, &function, &function.parameters);
    parse_tuning(parser, &function);

    const Name *earlier = parser_find(parser, word, false);
    bool declared =
        earlier != NULL && earlier->kind == OPERAND_FUNCTION && earlier->linked == linked;
    Name name = {word, OPERAND_FUNCTION, .linked = linked,
                 .index = declared ? earlier->index : (uint32_t)source->functions.count};
    parser_declare(parser, name);
    if (!parser_accept(parser, ';')) {
        parser->function = &function;
        parse_body(parser);
        parser->function = NULL;
        function.defined = true;
    }
    parser_forget(parser, outer_names);

    if (!declared) {
        parser_declare(parser, name);
        *LIST_PUSH(&source->functions) = function;
    } else if (source->functions.items[name.index].defined) {
        function_free(&function);
    } else {
        function_free(&source->functions.items[name.index]);
        source->functions.items[name.index] = function;
    }
}

// target: NAME {"," NAME}
static void parse_target(Parser *parser) {
    do {
        Word word = parser_name(parser);
        parser->source->debug |= word_is(word, "debug");
        if (word.length > 3 && strncmp(word.start, "sm_", 3) == 0) {
            parser->source->target = (int)(strtoul(word.start + 3, NULL, 10) % 10000);
        }
    } while (parser_accept(parser, ','));
}

// The bytes of a string, in which a backslash comes before a quote, itself or an octal code.
static char *unescape(Word word) {
    Buffer text = {0};
    for (size_t i = 0; i < word.length; i++) {
        char byte = word.start[i];
        if (byte == '\\' && i + 3 < word.length && strspn(word.start + i + 1, "01234567") >= 3) {
            byte = (char)strtol(
                (char[]){word.start[i + 1], word.start[i + 2], word.start[i + 3], 0}, NULL, 8);
            i += 3;
        } else if (byte == '\\' && i + 1 < word.length) {
            byte = word.start[++i];
        }
        buffer_append(&text, &byte, 1);
    }
    return buffer_take(&text);
}

// file: INTEGER STRING {"," INTEGER}
static void parse_file(Parser *parser) {
    uint32_t number = parser->first_file + parser_count(parser, INT32_MAX);
    if (parser->token.kind != TOKEN_STRING) {
        parser_fail(parser, "a file's name");
        return;
    }
    char *path = unescape(parser->token.text);
    *LIST_PUSH(&parser->source->paths) = (SourcePath){number, path};
    parser_advance(parser);
    while (parser_accept(parser, ',')) {
        parser_advance(parser);
    }
}

// Of the names that earlier files declared, only the linked ones stay in scope.
static void start_file(Parser *parser) {
    LIST(Name) kept = {0};
    LIST_EACH (name, &parser->names) {
        if (name->linked) {
            *LIST_PUSH(&kept) = *name;
        }
    }
    parser_forget(parser, 0);
    LIST_EACH (name, &kept) {
        parser_declare(parser, *name);
    }
    free(kept.items);
    LIST_EACH (path, &parser->source->paths) {
        parser->first_file = path->number > parser->first_file ? path->number : parser->first_file;
    }
}

// A GPU sets some of each block's shared memory aside. Cooperative groups keep large tiles there.
static void declare_reserved_memory(Parser *parser) {
    Name name = {word_of("%reserved_smem_offset_1"), OPERAND_VARIABLE,
                 .index = (uint32_t)parser->source->variables.count, .linked = true};
    *LIST_PUSH(&parser->source->variables) =
        (Variable){mem_strdup("block_tile_memory"), SPACE_SHARED, TYPE_B8, RESERVED_SHARED_BYTES,
                   .alignment = sizeof(uint64_t)};
    parser_declare(parser, name);
}

static void parse_top_directive(Parser *parser) {
    bool external = parser_accept_directive(parser, "extern");
    parser->linking = external || parser_accept_directive(parser, "visible") ||
                      parser_accept_directive(parser, "weak") ||
                      parser_accept_directive(parser, "common");
    if (parser->token.kind != TOKEN_DIRECTIVE) {
        parser_fail(parser, "a directive");
        return;
    }
    Word word = parser->token.text;
    Space space = space_named(word);
    parser_advance(parser);
    if (word_is(word, "entry") || word_is(word, "func")) {
        parse_function(parser, word_is(word, "entry"));
    } else if (space == SPACE_GLOBAL || space == SPACE_SHARED || space == SPACE_CONST) {
        parse_variable(parser, space, external);
        parser_expect(parser, ';');
    } else if (word_is(word, "target")) {
        parse_target(parser);
    } else if (word_is(word, "file")) {
        parse_file(parser);
    } else if (word_is(word, "section")) {
        parser_skip_past(parser, '}');
    } else if (word_is(word, "version")) {
        start_file(parser);
        parser_advance(parser);
    } else if (word_is(word, "address_size")) {
        if (parser_count(parser, 64) != 64) {
            parser_fail(parser, "64-bit addresses");
        }
    } else {
        parser_skip_past(parser, ';');
    }
}

bool source_parse(Source *source, const char *text, Error *error) {
    *source = (Source){.text = mem_strdup(text)};
    *LIST_PUSH(&source->locations) = (Location){0};
    Parser parser = {.source = source, .cursor = source->text, .error = error};
    declare_reserved_memory(&parser);
    parser_advance(&parser);
    while (parser.token.kind != TOKEN_END) {
        parse_top_directive(&parser);
    }
    if (source->target == 0) {
        parser_fail(&parser, "a `.target`");
    }
    free(parser.names.items);
    source_number_sites(source);
    return !parser.failed;
}
