// The standard input of a learner's program.
#pragma once

#include "cli/options.h"
#include "lab/lab.h"

// Where it comes from while the program runs.
typedef struct {
    int descriptor; // -1 if there is none, or no more
    bool is_keyboard;
    bool expected;    // the program's source shows signs of reading
    bool may_give_up; // a pipe that nobody asked for, and that has sent nothing yet
    bool gave_up;
    Buffer passed; // the start of what the program was given
} Input;

// Takes --input, else our own standard input. The keyboard is left alone unless the program seems
// to read, and its prompts can be seen.
bool input_open(const Arguments *arguments, const Request *request, Input *input, Error *error);
// Puts what the program was given into the request, so that it can run again, and frees the rest.
// If a pipe was given up on, `notes` (which may be NULL) may get a sentence.
void input_close(Input *input, Request *request, Strings *notes);

// What to wait for now, or -1.
int input_descriptor(const Input *input, Lab *lab);
// Gives the program what that descriptor holds.
void input_pass(Input *input, Lab *lab);
// Scripts often leave a pipe open that nobody writes to. When the run has been quiet for too long
// as well, this ends the input.
void input_tend(Input *input, Lab *lab, double quiet_ms);

// For a program that runs many times: reads all of --input FILE, if given, into the request.
bool input_read(const Arguments *arguments, Request *request, Error *error);
