// Tables that the compiler holds to be total.
//
// A part, such as a kernel version or a scheduler, is a table of operations and facts. C would
// quietly put a zero where an initializer leaves one out, and the part would then behave as nobody
// had decided. A table that is defined like this compiles only if it names every entry, once:
//
//     TOTAL(scheduler_t, fifo_scheduler, {
//         .dispatch = dispatch,
//         .keeps_order = true,
//         ...
//     });
//
// An entry may be NULL only where its type says so. There may be up to 48, and the last is followed
// by a comma.
//
// The compiler does complain of a gap in an initializer that has no names. So the macro also makes
// such an initializer, with a zero for each entry that was given. Its message names the last member
// of the type, whichever it is that is missing.
#pragma once

#pragma GCC diagnostic error "-Wmissing-field-initializers"
#pragma GCC diagnostic error "-Woverride-init"

// clang-format off
#define TOTAL(type, name, ...) const type name = __VA_ARGS__; \
    _Static_assert(sizeof((type){ZERO_FOR_EACH(__VA_ARGS__)}), #name " lacks an entry")

// The same for a registry: an array that points to a part for each of a setting's `count` choices.
#define REGISTRY(type, name, count, ...) const type *const name[count] = __VA_ARGS__; \
    _Static_assert(sizeof((char[]){ZERO_FOR_EACH(__VA_ARGS__)}) == (count), #name " lacks a part")

// The entries push as many of 48 zeros past the 49th place. The closing brace takes one place.
#define ZERO_FOR_EACH(...) AFTER_49(__VA_ARGS__, 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0, \
                                                 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0, \
                                                 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0)
#define AFTER_49(a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z, \
                 A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W, ...) __VA_ARGS__
// clang-format on
