#include "tui/xray/controls.h"

enum {
    ALL_THE_WAY = 1 << 20
};

// clang-format off
const XrayKey xray_keys[] = {
    {{'1'}, "Source: the code, with what each line costs", XRAY_MOVE_VIEW, XRAY_SOURCE},
    {{'2'}, "Lanes: where one warp goes in memory", XRAY_MOVE_VIEW, XRAY_LANES},
    {{'3'}, "PTX: the instructions of each line", XRAY_MOVE_VIEW, XRAY_PTX},
    {{'4'}, "Roofline: the speed, against the most possible", XRAY_MOVE_VIEW, XRAY_ROOFLINE},
    {{'5'}, "Stepper: one warp, a line at a time", XRAY_MOVE_VIEW, XRAY_STEPPER},
    {{'6'}, "Findings: the faults in full", XRAY_MOVE_VIEW, XRAY_FINDINGS},
    {{'7'}, "Compare: a GPU's run beside its simulation", XRAY_MOVE_VIEW, XRAY_COMPARE},
    {{KEYS_DOWN, 'j', ' ', KEYS_PAGE_DOWN}, "Next line or step", XRAY_MOVE_DOWN, 1},
    {{KEYS_UP, 'k', KEYS_PAGE_UP}, "Previous line or step", XRAY_MOVE_DOWN, -1},
    {{KEYS_HOME}, "First, last line or step", XRAY_MOVE_DOWN, -ALL_THE_WAY},
    {{KEYS_END}, NULL, XRAY_MOVE_DOWN, ALL_THE_WAY},
    {{KEYS_RIGHT}, "Next, previous measure, access, instruction or lanes", XRAY_MOVE_ACROSS, 1},
    {{KEYS_LEFT}, NULL, XRAY_MOVE_ACROSS, -1},
    {{'n'}, "Step to the next, previous barrier", XRAY_MOVE_BARRIER, 1},
    {{'N'}, NULL, XRAY_MOVE_BARRIER, -1},
    {{'f'}, "Go to the next finding: its line, block and warp", XRAY_MOVE_FINDING, 1},
    {{'w'}, "Next, previous warp", XRAY_MOVE_WARP, 1},
    {{'W'}, NULL, XRAY_MOVE_WARP, -1},
    {{'>'}, "Next, previous block; before the first is the last", XRAY_MOVE_BLOCK, 1},
    {{'<'}, NULL, XRAY_MOVE_BLOCK, -1},
    {{'l'}, "Next, previous launch", XRAY_MOVE_LAUNCH, 1},
    {{'L'}, NULL, XRAY_MOVE_LAUNCH, -1},
};
// clang-format on

const size_t xray_key_count = COUNT_OF(xray_keys);

const XrayKey *controls_find(Key key) {
    for (size_t i = 0; i < xray_key_count * XRAY_MAX_KEYS; i++) {
        const XrayKey *row = &xray_keys[i / XRAY_MAX_KEYS];
        if (key != KEYS_NONE && row->keys[i % XRAY_MAX_KEYS] == key) {
            return row;
        }
    }
    return NULL;
}

const XrayKey *controls_name(const XrayKey *row, const char *quote, Buffer *names) {
    do {
        for (const Key *key = row->keys; key < row->keys + XRAY_MAX_KEYS && *key != KEYS_NONE;
             key++) {
            buffer_addf(names, "%s%s%s%s", names->length > 0 ? ", " : "", quote,
                        keys_name(*key).text, quote);
        }
    } while (++row < xray_keys + xray_key_count && row->help == NULL);
    return row;
}

size_t controls_hints(const Xray *xray, const Scene *scene, KeyHint hints[CONTROLS_MAX_HINTS]) {
    const XrayViewInfo *view = &xray_views[xray->lens.view];
    const Report *report = scene->now.report;
    const bool in_launch = xray->lens.view < XRAY_FINDINGS;
    const struct {
        bool applies;
        KeyHint hint;
    } all[] = {
        {view->down != NULL, {KEYS_UP, KEYS_DOWN, view->down}},
        {view->across != NULL, {KEYS_LEFT, KEYS_RIGHT, view->across}},
        {xray_has_findings(xray, scene), {'f', KEYS_NONE, "finding"}},
        {xray->lens.view == XRAY_STEPPER, {'n', KEYS_NONE, "barrier"}},
        {view->close, {'w', KEYS_NONE, "warp"}},
        {view->close, {'<', '>', "block"}},
        {in_launch && report != NULL && report->launches.count > 1, {'l', KEYS_NONE, "launch"}},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i].applies) {
            hints[count++] = all[i].hint;
        }
    }
    return count;
}

// With less room the tabs lose the gap after their numbers, and then all titles but the open one.
void controls_tabs(const Xray *xray, const Scene *scene, int width, Line *line,
                   int ends[XRAY_VIEW_COUNT]) {
    for (int form = 0; form < 3 && (form == 0 || line->width > width); form++) {
        line_free(line);
        for (XrayView view = 0; view < XRAY_VIEW_COUNT; view++) {
            const char *title = xray_views[view].title;
            if (view == xray->lens.view) {
                line_addf(line, STYLE_SELECTED, "[%u %s]", view + 1, title);
            } else if (xray_view_applies(view, scene)) {
                line_addf(line, STYLE_KEY, " %u", view + 1);
                line_addf(line, STYLE_PLAIN, "%s%s%s", form == 0 ? " " : "", form < 2 ? title : "",
                          form == 0 || view + 1 == xray->lens.view ? " " : "");
            }
            ends[view] = line->width;
        }
    }
}
