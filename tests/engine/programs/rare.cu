// Video instructions, narrow floats, packed integers, rare atomics and branch tables.

// clang-format off
#define CASES(X) \
    X(ints, "vadd.s32.u32.s32 r0, r1, r2") \
    X(ints, "vadd.s32.s32.s32.sat r0, r1.h1, r2.b0") \
    X(ints, "vsub.s32.u32.s32 r0, r1, r2") \
    X(ints, "vsub.s32.s32.s32.sat r0, r1.h1, r2.b0") \
    X(ints, "vabsdiff.s32.u32.s32 r0, r1, r2") \
    X(ints, "vabsdiff.s32.s32.s32.sat r0, r1.h1, r2.b0") \
    X(ints, "vmin.s32.u32.s32 r0, r1, r2") \
    X(ints, "vmin.s32.s32.s32.sat r0, r1.h1, r2.b0") \
    X(ints, "vmax.s32.u32.s32 r0, r1, r2") \
    X(ints, "vmax.s32.s32.s32.sat r0, r1.h1, r2.b0") \
    X(ints, "vabsdiff.u32.u32.u32.add r0, r1, r2, r3") \
    X(ints, "vsub.s32.s32.s32.min r0, r1.b1, r2.h0, r3") \
    X(ints, "vadd.u32.u32.u32.max r0, r1.h0, r2.h1, r3") \
    X(ints, "vshl.u32.u32.u32.clamp r0, r1, r2") \
    X(ints, "vshl.u32.u32.u32.wrap.add r0, r1, r2, r3") \
    X(ints, "vshr.s32.s32.u32.clamp r0, r1, r2.b0") \
    X(ints, "vshr.u32.u32.u32.clamp.add r0, r1, r2, r3") \
    X(ints, "vset.s32.u32.lt r0, r1, r2") \
    X(ints, "vset.u32.u32.ge.add r0, r1.b3, r2.b0, r3") \
    X(ints, "vadd2.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vadd2.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vsub2.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vsub2.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vavrg2.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vavrg2.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vabsdiff2.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vabsdiff2.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vmin2.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vmin2.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vmax2.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vmax2.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vabsdiff2.u32.u32.u32.add r0, r1, r2, r3") \
    X(ints, "vsub2.s32.s32.u32.add r0, r1, r2, r3") \
    X(ints, "vsub2.u32.u32.u32.sat r0, r1, r2, r3") \
    X(ints, "vset2.s32.s32.gt r0, r1, r2, r3") \
    X(ints, "vset2.u32.u32.ne.add r0, r1, r2, r3") \
    X(ints, "vadd4.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vadd4.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vsub4.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vsub4.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vavrg4.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vavrg4.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vabsdiff4.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vabsdiff4.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vmin4.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vmin4.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vmax4.s32.s32.s32.sat r0, r1, r2, r3") \
    X(ints, "vmax4.u32.u32.u32 r0, r1, r2, r3") \
    X(ints, "vabsdiff4.u32.u32.u32.add r0, r1, r2, r3") \
    X(ints, "vsub4.s32.s32.u32.add r0, r1, r2, r3") \
    X(ints, "vsub4.u32.u32.u32.sat r0, r1, r2, r3") \
    X(ints, "vset4.s32.s32.gt r0, r1, r2, r3") \
    X(ints, "vset4.u32.u32.ne.add r0, r1, r2, r3") \
    X(ints, "vadd2.u32.u32.u32 r0.h0, r1.h01, r2.h21, r3") \
    X(ints, "vmin4.s32.s32.s32 r0.b31, r1.b0123, r2.b7160, r3") \
    X(ints, "prmt.b32.f4e r0, r1, r2, r3") \
    X(ints, "prmt.b32.b4e r0, r1, r2, r3") \
    X(ints, "prmt.b32.rc8 r0, r1, r2, r3") \
    X(ints, "prmt.b32.ecl r0, r1, r2, r3") \
    X(ints, "prmt.b32.ecr r0, r1, r2, r3") \
    X(ints, "prmt.b32.rc16 r0, r1, r2, r3") \
    X(ints, "szext.clamp.s32 r0, r1, r2") \
    X(ints, "szext.wrap.s32 r0, r1, r2") \
    X(ints, "szext.clamp.u32 r0, r1, r2") \
    X(ints, "szext.wrap.u32 r0, r1, r2") \
    X(ints, "add.s16x2 r0, r1, r2") \
    X(ints, "min.s16x2 r0, r1, r2") \
    X(ints, "max.u16x2 r0, r1, r2") \
    X(ints, "max.s16x2.relu r0, r1, r2") \
    X(ints, "cvt.pack.sat.s16.s32 r0, r1, r2") \
    X(ints, "cvt.pack.sat.u16.s32 r0, r1, r2") \
    X(ints, "cvt.pack.sat.u8.s32.b32 r0, r1, r2, r3") \
    X(ints, "cvt.pack.sat.s4.s32.b32 r0, r1, r2, r3") \
    X(ints, "elect.sync r0|p0, 0xFFFFFFFF") \
    X(singles, "cvt.rna.tf32.f32 r0, r1") \
    X(singles, "cvt.rn.tf32.f32 r0, r1") \
    X(singles, "cvt.rz.relu.tf32.f32 r0, r1") \
    X(singles, "cvt.rna.satfinite.tf32.f32 r0, r1") \
    X(singles, "cvt.rn.satfinite.f16.f32 h0, r1") \
    X(singles, "cvt.rn.satfinite.bf16x2.f32 r0, r1, r2") \
    X(singles, "cvt.rn.satfinite.e4m3x2.f32 h0, r1, r2") \
    X(singles, "cvt.rn.satfinite.e5m2x2.f32 h0, r1, r2") \
    X(singles, "cvt.rn.satfinite.relu.e4m3x2.f32 h0, r1, r2") \
    X(singles, "min.xorsign.abs.f32 r0, r1, r2") \
    X(singles, "max.NaN.xorsign.abs.f32 r0, r1, r2") \
    X(halves, "cvt.rn.satfinite.e4m3x2.f16x2 h0, r1") \
    X(halves, "cvt.rn.satfinite.e5m2x2.f16x2 h0, r1") \
    X(halves, "cvt.rn.f16x2.e4m3x2 r0, h1") \
    X(halves, "cvt.rn.f16x2.e5m2x2 r0, h1") \
    X(halves, "max.xorsign.abs.f16x2 r0, r1, r2") \
    X(halves, "cvt.f64.bf16 l0, h1") \
    X(halves, "cvt.f64.f16 l0, h1") \
    X(halves, "cvt.bf16.f16 h0, h1") \
    X(halves, "st.u32 [%4], r1; atom.add.noftz.f16 h3, [%4], h2; ld.u32 r0, [%4]") \
    X(halves, "st.u32 [%4], r1; atom.add.noftz.bf16 h3, [%4+2], h2; ld.u32 r0, [%4]") \
    X(halves, "st.u32 [%4], r1; red.add.noftz.bf16x2 [%4], r2; ld.u32 r0, [%4]") \
    X(halves, "st.u32 [%4], r1; atom.global.v2.f16.max.noftz {h0, h3}, [%4], {h2, h3}; ld.u32 r0, [%4]") \
    X(halves, "st.u32 [%4], r1; red.global.v2.bf16.min.noftz [%4], {h2, h3}; ld.u32 r0, [%4]") \
    X(doubles, "cvt.rn.bf16.f64 h0, l1") \
    X(singles, "st.v2.u32 [%4], {r1, r2}; atom.global.v2.f32.add {r0, r1}, [%4], {r2, r3}; ld.u64 l0, [%4]") \
    X(singles, "st.u32 [%4], r1; red.add.f32 [%4], r2; ld.u32 r0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.add.u64 [%4], l2; ld.u64 l0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.min.s32 [%4], r2; ld.u64 l0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.max.u64 [%4], l2; ld.u64 l0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.inc.u32 [%4], r2; ld.u64 l0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.dec.u32 [%4], r2; ld.u64 l0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.and.b32 [%4], r2; ld.u64 l0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.or.b64 [%4], l2; ld.u64 l0, [%4]") \
    X(ints, "st.u64 [%4], l1; red.xor.b32 [%4], r2; ld.u64 l0, [%4]") \
    X(ints, ".reg .b128 q; mov.b128 q, {l1, l2}; mov.b128 {l3, l0}, q") \
    X(ints, "rem.u32 r1, r1, 3; ways: .branchtargets A, B, C; brx.idx r1, ways; A: add.u32 r0, r0, 1; B: add.u32 r0, r0, r2; C: add.u32 r0, r0, r3")
// clang-format on

#include "edges.cuh"
